"""The display in unmodified apps on Monado, judged from screenshots, which are kept in screenshots/."""

import json
import os
import re
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np

from blender_test import blender_command, frames_in
from cubes import WINDOW_HEIGHT, WINDOW_WIDTH
from hello_xr_test import HELLO_XR
from monado import DEADLINE_S, Process, display, monado, running
from remote import FIST, MIDDLE_PINCH, OPEN, PINCH, Curls, Remote
from wearer import (ACCENT, AT_REST, CALIBRATE, CARD_PITCH_DEG, CONTROL, GESTURES, KEEP, KNUCKLE_FROM_WRIST,
                    LIT, NOTICE_PITCH_DEG, PANEL, SKIP, SLIDERS, START, Point, Wearer, on_menu, on_panel,
                    pinch_slider_at)

BAREHAND = os.environ["BAREHAND"]
SETTINGS = Path.home() / ".config/barehand"
# The tips come to 17 mm, and the default needs 12.
WEAK_PINCH: Curls = (0, 0, 0, 0.5, 0.475)
VALIDATED = {"XR_ENABLE_API_LAYERS": "XR_APILAYER_LUNARG_core_validation",
             "XR_CORE_VALIDATION_EXPORT_TYPE": "text", "VK_INSTANCE_LAYERS": "VK_LAYER_KHRONOS_validation",
             "VK_KHRONOS_VALIDATION_VALIDATE_SYNC": "true"}
PANEL_ALPHA = 250 / 255


def light_of(srgb: object) -> Point:
    share = np.asarray(srgb) / 255
    return np.where(share <= 0.04045, share / 12.92, ((share + 0.055) / 1.055) ** 2.4)


class InHeadset(unittest.TestCase):
    app: Process

    def setUp(self) -> None:
        window = self.enterContext(display(WINDOW_WIDTH, WINDOW_HEIGHT))
        self.variables = self.enterContext(monado(window))
        remote = self.enterContext(closing(Remote(DEADLINE_S)))
        self.wearer = Wearer(remote, window, self.hold, WEAK_PINCH)

    def hold(self) -> None:
        time.sleep(0.6)

    def wait_to_see(self, name: str, is_seen: Callable[[], bool]) -> None:
        def look() -> bool:
            self.wearer.look()
            return is_seen()

        try:
            self.app.wait_until(look, name)
        finally:
            self.wearer.keep(f"display.{type(self).__name__}.{name}")

    def sees_panel(self, point: Point) -> bool:
        return self.wearer.saw(PANEL, point, tolerance=22)

    def sees_hands_at_rest(self) -> bool:
        """Looks for the blue joint of each index knuckle."""
        return all((near[:, 2] - near[:, 0]).max() > 45 for hand, mirror in zip(AT_REST, (-1, 1))
                   for near in self.wearer.colours_at(hand.position + KNUCKLE_FROM_WRIST * (mirror, 1, 1), 3))

    def wait_for_card(self) -> None:
        # Its effects are written in the accent colour.
        self.wait_to_see("card", lambda: self.wearer.saw(ACCENT, on_panel(150, 130, CARD_PITCH_DEG), 12, 25)
                         and self.sees_panel(on_panel(400, 0, CARD_PITCH_DEG)))

    def open_menu_and_check_it(self) -> None:
        """Checks places, colours and transparency, in both eyes."""
        wearer = self.wearer
        wearer.open_menu()
        self.wait_to_see("menu", lambda: wearer.sees_lit(GESTURES) and self.sees_hands_at_rest())
        self.assertTrue(wearer.saw(CONTROL, on_menu((60, 48)), tolerance=3))
        # The scene shows through the panel by exactly its alpha, and beside its rim nothing is drawn.
        for (scene,), (panel,), (beside,) in zip(*(wearer.colours_at(on_menu((x, 660)))
                                                   for x in (1100, 980, 1036))):
            blended = PANEL_ALPHA * light_of(PANEL) + (1 - PANEL_ALPHA) * light_of(scene)
            np.testing.assert_allclose(light_of(panel), blended, atol=0.002)
            np.testing.assert_allclose(beside, scene, atol=12)

    def ease_the_pinch_and_resume(self) -> None:
        wearer, saved = self.wearer, SETTINGS / "menu"
        wearer.click(SLIDERS, lambda: wearer.sees_lit(SLIDERS))
        wearer.drag(pinch_slider_at(12), pinch_slider_at(24), lambda: any(saved.glob("*.json")))
        self.wait_to_see("slider", lambda: wearer.saw(ACCENT, on_menu(pinch_slider_at(18))))
        wearer.resume()

    def check_resumed_notice(self) -> None:
        """The notice's quad is far wider than its text, and transparent there."""
        inside, outside = (on_panel(x, 0, NOTICE_PITCH_DEG) for x in (-100, -200))
        self.wait_to_see("notice", lambda: self.sees_panel(inside) and not self.sees_panel(outside))

    def quit_with_no_complaint(self, *layers: str) -> None:
        loaded = Path(f"/proc/{self.app.pid}/maps").read_text()
        for layer in layers:
            self.assertIn(layer, loaded)
        self.assertEqual(self.app.finish(), 0, self.app.output())
        complaint = re.compile("XR_ERROR|VALID_ERROR|VUID-(?!CoreValidation)|SYNC-HAZARD|is off, because")
        self.assertEqual(list(filter(complaint.search, self.app.output().splitlines())), [])


class NewUser(InHeadset):
    def presses_trigger(self, curls: Curls) -> bool:
        self.wearer.set_hands(*AT_REST)
        self.wearer.shape(curls)
        watched = subprocess.check_output([BAREHAND, "watch", "--once", "--json"])
        self.wearer.shape(OPEN)
        return "trigger" in json.loads(watched)["right"]["pressed"]

    def calibrate(self) -> None:
        wearer = self.wearer

        def is_prompting() -> bool:
            return wearer.saw(CONTROL, on_menu((SKIP[0] - 70, SKIP[1])))

        wearer.click(CALIBRATE, lambda: wearer.sees_lit(CALIBRATE))
        wearer.click(START, lambda: not wearer.sees_lit(CALIBRATE))
        # The remote driver's thumb cannot reach the last two fingers.
        for curls in PINCH, MIDDLE_PINCH, None, None, FIST:
            wearer.set_hands(*AT_REST)
            self.wait_to_see("prompt", is_prompting)
            if curls:
                for _ in range(3):
                    wearer.make(curls)
                self.wait_to_see("counted", lambda: wearer.saw(LIT, on_menu((834, 480))))
            self.wait_to_see("rest", lambda: not is_prompting() or wearer.sees_lit(KEEP))
        self.wait_to_see("trial", lambda: wearer.sees_lit(KEEP))
        wearer.click(KEEP, (SETTINGS / "calibration.json").exists)

    def test_learns_the_gestures_calibrates_and_mends_a_pinch_in_the_headset(self) -> None:
        subprocess.run([BAREHAND, "enable", "hello_xr"], check=True)
        self.app = self.enterContext(running(HELLO_XR, self.variables | VALIDATED))
        self.wait_for_card()
        self.open_menu_and_check_it()
        self.calibrate()
        self.assertRegex((SETTINGS / "calibration.json").read_text(), '(?s)"fist".*"middle_pinch".*"pinch"')
        self.wearer.resume()
        self.assertTrue(self.presses_trigger(PINCH))
        self.assertFalse(self.presses_trigger(WEAK_PINCH))

        self.wearer.open_menu()
        self.ease_the_pinch_and_resume()
        self.check_resumed_notice()
        self.assertTrue(self.presses_trigger(WEAK_PINCH))
        self.quit_with_no_complaint("core_validation", "libVkLayer_khronos_validation")


class Blender(InHeadset):
    def hold(self) -> None:
        count, until_s = len(frames_in(self.log)) + 3, time.monotonic() + 0.6
        self.app.wait_until(
            lambda: len(frames_in(self.log)) >= count and time.monotonic() >= until_s, "frames")

    def start(self, stack: ExitStack) -> None:
        self.log = Path(stack.enter_context(tempfile.NamedTemporaryFile()).name)
        variables = self.variables | {"DISPLAY": stack.enter_context(display(320, 240))}
        self.app = stack.enter_context(running(blender_command(self.log), variables))
        self.hold()

    def has_seen_a_press(self) -> bool:
        return any(value > 0.3 for frame in frames_in(self.log) for hand in frame["hands"]
                   for value in hand["actions"].values())

    def test_a_slider_takes_effect_survives_a_restart_and_presses_nothing(self) -> None:
        with ExitStack() as stack:
            self.start(stack)
            self.wait_for_card()
            self.wearer.make(WEAK_PINCH)
            self.open_menu_and_check_it()
            self.wearer.pinch = PINCH
            self.ease_the_pinch_and_resume()
            self.check_resumed_notice()
            self.wearer.set_hands(*AT_REST)
            self.assertFalse(self.has_seen_a_press())
            self.wearer.make(WEAK_PINCH)
            self.assertTrue(self.has_seen_a_press())
            self.assertNotRegex(self.app.output(), "XR_ERROR|is off, because")
        with ExitStack() as stack:
            self.start(stack)
            self.wearer.make(OPEN)
            self.wearer.make(WEAK_PINCH)
            self.assertTrue(self.has_seen_a_press())


class OlderVulkan(InHeadset):
    def test_shows_the_card_and_the_menu(self) -> None:
        game = Path(BAREHAND).parents[1] / "tests/bin/vulkan_game"
        self.app = self.enterContext(running([BAREHAND, "run", "--", str(game)], self.variables | VALIDATED))
        self.wait_for_card()
        self.open_menu_and_check_it()
        self.quit_with_no_complaint("core_validation", "libVkLayer_khronos_validation")


if __name__ == "__main__":
    unittest.main()
