"""Uses the page from `barehand view` as a person would."""

import itertools
import unittest

from selenium.webdriver.common.keys import Keys

import pages
from browser import Page, wait_until

SIZES = (1280, 720), (1280, 800), (1920, 1080), (960, 1000)
page = Page()


def setUpModule() -> None:
    unittest.addModuleCleanup(pages.folder.cleanup)
    page.start()
    unittest.addModuleCleanup(page.driver.quit)


class Case(unittest.TestCase):
    def tearDown(self) -> None:
        self.assertEqual(page.errors(), [])


class Keyboard(Case):
    def check_keys_after_using(self, control: str, setting: str) -> None:
        value, frame = page.property(control, setting), page.frame()
        page.press(Keys.RIGHT, Keys.RIGHT, Keys.LEFT)
        self.assertEqual(page.frame(), frame + 1)
        page.press(" ")
        self.assertTrue(page.is_playing())
        page.press(" ")
        self.assertFalse(page.is_playing())
        self.assertEqual(page.property(control, setting), value)

    def tab_to(self, text_or_id: str) -> None:
        for _ in range(40):
            page.press(Keys.TAB)
            if page.read("document.activeElement.id || document.activeElement.textContent") == text_or_id:
                return
        self.fail(f"Tab does not reach {text_or_id}")

    def test_keys_work_after_a_checkbox(self) -> None:
        page.open(pages.whole_map(), "t=1")
        for box in "#close-up", "#all":
            was_checked = page.property(box, "checked")
            page.click(box)
            self.assertNotEqual(page.property(box, "checked"), was_checked)
            self.check_keys_after_using(box, "checked")

    def test_keys_work_after_a_list(self) -> None:
        page.open(pages.whole_map(), "t=1&hand=left")
        for name in "#speed", "#hand", "#axis":
            page.click(name)
            page.press(Keys.DOWN, Keys.ENTER)
            self.assertEqual(page.property(name, "selectedIndex"), 1)
            self.check_keys_after_using(name, "value")

    def test_keys_work_once_after_the_slider_or_a_finding(self) -> None:
        page.open(pages.whole_map(), "t=1")
        page.click("#scrub")
        self.check_keys_after_using("#scrub", "max")
        page.click("#findings code")
        self.check_keys_after_using("#hand", "value")

    def test_the_keyboard_alone_works_the_controls(self) -> None:
        page.open(pages.whole_map(), "t=1&hand=left")
        self.tab_to("hand")
        page.press(Keys.DOWN, Keys.RIGHT)
        self.assertEqual((page.choice()[0], page.frame()), ("right", 92))
        self.tab_to("close-up")
        page.press(" ")
        self.assertEqual((page.property("#close-up", "checked"), page.is_playing()), (False, False))
        self.tab_to("3.89 s fist")
        page.press(Keys.ENTER)
        self.assertEqual((page.seconds(), page.choice()), (3.889, ("right", "fist")))
        self.tab_to("gun_trigger")
        page.press(" ", Keys.TAB)
        self.assertEqual(page.choice()[1], "gun_trigger")
        self.assertEqual(page.read("document.activeElement.textContent"), "headset_menu")
        page.press(Keys.ESCAPE, " ")
        self.assertTrue(page.is_playing())

    def test_the_keyboard_alone_visits_presses_and_zooms(self) -> None:
        page.open(pages.whole_map(), "t=12.9&hand=right&gesture=pinch")
        page.press("n")
        self.assertEqual((page.seconds(), page.choice()), (13.656, ("left", "wrist_tap")))
        page.press("n", "p")
        self.assertEqual((round(page.seconds(), 1), page.choice()), (12.5, ("right", "fist")))
        frame = page.frame()
        page.press(Keys.RIGHT, holding=Keys.SHIFT)
        self.assertAlmostEqual(page.frame(), frame + 90, delta=1)
        second_px = page.x_of(13) - page.x_of(12)
        page.press("+", "+", "-")
        self.assertAlmostEqual(page.x_of(13) - page.x_of(12), 2 * second_px)


class Address(Case):
    def test_it_follows_playback_within_the_browsers_limit(self) -> None:
        page.open(pages.whole_map(), "t=0&hand=right&gesture=fist")
        page.click("#play")
        wait_until(lambda: float(page.address()["t"]) > 1, "the address has moved on")
        changes_ms = page.read("spied.addressTimesMs")
        # Safari's limit is the lowest: 100 in 30 s.
        self.assertGreater(min(after - before for before, after in itertools.pairwise(changes_ms)), 300)

    def test_it_names_where_playback_ended_and_opens_there(self) -> None:
        page.open(pages.crossed(), "t=1.8&hand=left&gesture=fist")
        page.press(" ")
        wait_until(lambda: not page.is_playing(), "playback ends")
        wait_until(lambda: round(float(page.address()["t"]), 3) == page.seconds(), "the address is the end's")
        page.driver.refresh()
        self.assertEqual((page.frame(), page.choice()), (180, ("left", "fist")))


class Clicks(Case):
    def test_a_press_selects_its_hand_and_gesture(self) -> None:
        page.open(pages.whole_map(), "t=0&hand=right&gesture=diamond")
        for row, seconds, choice in [("A left menu", 13.9, ("left", "wrist_tap")),
                                     ("A right trigger", 1.4, ("right", "pinch")),
                                     ("A right trigger", 5, ("right", "gun_trigger")),
                                     ("B right squeeze", 3.5, ("right", "grip")),
                                     ("A right thumbstick/x", 10, ("right", "middle_pinch"))]:
            page.click(page.on_timeline(row, seconds))
            self.assertEqual(page.choice(), choice)
            self.assertAlmostEqual(page.seconds(), seconds, delta=0.1)
            self.assertTrue(page.read("""[...document.querySelectorAll(".chosen")].some((row) => {
                const {x, y, height} = row.getBoundingClientRect();
                return row.contains(document.elementFromPoint(x + 9, y + height / 2));
            })"""), f"the row of {choice} is out of view")

    def test_a_thin_press_is_hit_from_beside_it(self) -> None:
        page.open(pages.whole_map(), "t=0&hand=left")
        x, y = page.on_timeline("A right thumbstick/click", 11.367)
        page.click((x - 3, y))
        self.assertEqual((page.seconds(), page.choice()), (11.367, ("right", "middle_tap")))

    def test_a_press_by_the_other_hand_selects_that_hand(self) -> None:
        page.open(pages.crossed(), "t=0&hand=left&gesture=fist")
        page.click(page.on_timeline("left trigger", 1.4))
        self.assertEqual(page.choice(), ("right", "<i>é"))

    def test_a_near_miss_selects_its_nearest_moment_and_a_drag_scrubs(self) -> None:
        page.open(pages.whole_map(), "t=0&hand=left&gesture=pinch")
        page.click(page.on_timeline("A right nearly fist", 14))
        self.assertEqual((round(page.seconds(), 1), page.choice()), (12.5, ("right", "fist")))
        page.drag(page.on_timeline("A left menu", 1), page.on_timeline("A left menu", 13.9))
        self.assertEqual((round(page.seconds()), page.choice()), (14, ("right", "fist")))

    def test_a_finding_takes_playback_there(self) -> None:
        page.open(pages.whole_map(), "t=14&hand=right")
        page.click("#speed")
        page.press(Keys.END, Keys.ENTER)
        page.click("#play")
        page.click("#findings code")
        wait_until(lambda: page.seconds() > 12.54, "playback goes on")
        self.assertLess(page.seconds(), 14)


class Gaps(Case):
    def test_playback_skips_a_gap(self) -> None:
        page.open(pages.with_gaps(), "t=1.4")
        page.press(" ")
        wait_until(lambda: page.seconds() > pages.GAP_S[1], "playback is past the gap")

    def test_a_gap_is_marked_and_explained(self) -> None:
        page.open(pages.with_gaps(), "t=0")
        self.assertNotIn("No frames", page.text())
        self.assertLessEqual({"no frames", "1500.0 s", "frames dropped"}, set(page.timeline_texts()))
        page.click(page.on_timeline("no frames", 700))
        self.assertIn("No frames from 1.50 s to 1501.50 s.", page.text())
        page.press(Keys.RIGHT)
        page.press(Keys.RIGHT, holding=Keys.SHIFT)
        self.assertIn("No frames from 1502.49 s to 1502.60 s: the recorder dropped 9.", page.text())

    def test_plots_draw_nothing_across_a_gap_at_any_zoom(self) -> None:
        page.open(pages.with_a_gap_to_zoom_into(), "t=0")
        y = page.centre(".plot")[1]
        for _ in range(2):
            has_ink = [page.read("spied.inkAt(arguments[0])", share) > 0 for share in (0.05, 0.7, 0.98)]
            self.assertEqual(has_ink, [True, False, True])
            page.drag((page.x_of(10), y), (page.x_of(20), y), (page.x_of(25), y))
            self.assertAlmostEqual(page.seconds(), 10, delta=0.1)


class Withheld(Case):
    def check_withheld(self, gesture: str, why: str) -> None:
        is_green, text = page.gesture(gesture)
        self.assertFalse(is_green, text)
        self.assertIn(why, text)

    def test_a_paused_gesture_is_not_green_but_the_pause_itself_is(self) -> None:
        page.open(pages.whole_map(), "t=1.4&hand=right")
        self.assertTrue(page.gesture("pinch")[0])
        page.click(page.on_timeline("A paused", 18.1))
        self.check_withheld("pinch", "Barehand is paused")
        page.click(page.on_timeline("A paused", 16.2))
        self.assertTrue(page.gesture("diamond")[0])

    def test_nor_is_one_that_is_held_through_the_end_of_a_pause(self) -> None:
        page.open(pages.resumed_in_a_fist(), "t=5&hand=right")
        self.assertIn("quality good; nothing pressed", page.text())
        self.check_withheld("fist", "Let go, and make it again")

    def test_nor_is_that_of_a_sleeping_hand(self) -> None:
        page.open(pages.asleep(), "t=1.4&hand=right")
        self.check_withheld("pinch", "the hand is asleep")


class Layout(Case):
    def test_hands_and_timeline_stay_in_view_while_the_plots_scroll(self) -> None:
        for size in SIZES:
            with self.subTest(size=size):
                page.open(pages.whole_map(), "t=1&gesture=diamond", size)
                page.turn_wheel((page.centre(".plot")[0], page.box("#plots")["y"] + 5), 5000)
                is_shown = """((target) => {
                    const {x, top, bottom, width} = target.getBoundingClientRect();
                    return [top + 2, bottom - 4].every((y) =>
                        target.contains(document.elementFromPoint(x + width / 3, y)));
                })([...document.querySelectorAll(arguments[0])].at(-1))"""
                wait_until(lambda: page.read(is_shown, ".plot"), "the last plot is in view")
                self.assertTrue(page.read(is_shown, "#scene"))
                self.assertTrue(page.read(is_shown, "#timeline"))

    def check_no_overprint(self) -> None:
        for a, b in itertools.combinations(page.labels(), 2):
            is_apart = (a["place"] != b["place"] or a["right"] <= b["left"] or b["right"] <= a["left"] or
                        a["bottom"] <= b["top"] or b["bottom"] <= a["top"])
            self.assertTrue(is_apart, f"{a} overprints {b}")

    def test_no_label_overprints_another(self) -> None:
        page.open(pages.asleep(), "t=1&hand=right&gesture=raised")
        self.check_no_overprint()
        page.press(*"+++")
        self.check_no_overprint()

    def test_every_label_is_written_whole(self) -> None:
        page.open(pages.whole_map(), "t=0")
        acted = {frame["right"]["label"] for frame in pages.acted(0, 19) if "label" in frame["right"]}
        self.assertEqual(len(acted), 11)
        self.assertEqual(acted - set(page.timeline_texts()), set())
        self.check_no_overprint()

    def test_a_name_too_long_for_its_place_is_cut_and_stays_text(self) -> None:
        page.open(pages.crossed(), "t=1.4&hand=right")
        cut = [text for text in page.timeline_texts() if text.endswith("…")]
        self.assertEqual([text[:20] for text in cut], [pages.MARKUP[:20], "right nearly <b>long"])
        self.check_no_overprint()
        page.hover(page.on_timeline("right labels", 0.5))
        self.assertEqual(page.property("#timeline", "title"), f"right labels: {pages.MARKUP * 4}")
        self.assertIn(f"Label: {pages.MARKUP * 4}", page.text())
        self.assertEqual(page.read("document.querySelectorAll('img, b, i').length"), 0)


if __name__ == "__main__":
    unittest.main()
