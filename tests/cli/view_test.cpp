// What the page says, as headless Chromium shows it. tests/cli/page works it with keys and a mouse.
#include <regex>

#include "cli/command.h"

namespace barehand::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class Viewing : public Command {
protected:
    /// The text on the page, after a script of the test's has used it. Errors are part of that text.
    std::string shown(const std::string& page, const std::string& address = "",
                      const std::string& script = "") {
        write("opened.html", "<script>onerror = (error) => document.write('ERROR ' + error)</script>" +
                                 read_file(path(page)) + "<script>" + script +
                                 ";document.body.textContent = document.body.innerText + "
                                 "control('timeline').ariaLabel</script>");
        const Outcome outcome = shell(
            "chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
            "--disable-component-update --disable-sync --user-data-dir=profile --window-size=1400,900 "
            "$([ $(id -u) = 0 ] && echo --no-sandbox) --dump-dom \"file://$PWD/opened.html#" +
            address + "\"");
        const std::string body = outcome.out.substr(std::min(outcome.out.find("<body>"), outcome.out.size()));
        EXPECT_TRUE(outcome.code == 0 && body.size() < 20000 && body.find("ERROR") == std::string::npos)
            << outcome.err << body.substr(0, 2000);
        return body.substr(0, 20000);
    }
};

TEST_F(Viewing, NamesTheConditionThatKeptAGestureFromFiringBesideAFixThatFires) {
    sim::Story story({.noise_mm = 0.5F});
    story.right.hold(1).shape(sim::pinch(), 0.1).hold(0.8).lose(0.1).hold(0.2);
    write("pinch.jsonl", story);
    write(
        "strict.json",
        R"({"gestures": {"pinch": {"start": {"curl": {"fingers": ["little"], "on_deg": 200, "off_deg": 190}}}}})");
    EXPECT_THAT(shell("barehand view pinch.jsonl --config strict.json --compare default"),
                Prints("/home/pinch.html\n"));
    const std::string text = shown("pinch.html", "t=1.5&gesture=pinch");
    EXPECT_THAT(text, HasSubstr("simulated hands"));
    EXPECT_THAT(text, HasSubstr("A: strict.json source hand; quality good; nothing pressed"));
    EXPECT_THAT(text, ContainsRegex("may not start: [a-z ]*little[a-z ]* is [0-9]+° .needs 200° or more.. "
                                    "Lower gestures.pinch.start.curl.on_deg"));
    EXPECT_THAT(text, HasSubstr("Only B presses trigger/value. In A, made, but it may not start"));
    EXPECT_THAT(text, HasSubstr("A Near misses: 1"));
    EXPECT_THAT(text, HasSubstr("B: default source hand; quality good; pressed trigger/value"));
    EXPECT_THAT(text, HasSubstr("gap from thumb tip to index tip, in mm"));
    EXPECT_THAT(text, HasSubstr("right dropouts: 1; B right trigger: 1"));
}

TEST_F(Viewing, ShowsASwitchAndTakesNoShapeThatWorkedForANearMiss) {
    sim::Story story({.noise_mm = 0.5F});
    story.right.hold(0.6);
    for (const sim::Shape& shape : {sim::thumb_in(), sim::horns(), sim::peace(), sim::pinch()}) {
        story.right.shape(shape, 0.2).hold(0.7).shape(sim::relaxed(), 0.2).hold(0.4);
    }
    write("one.jsonl", story);
    ASSERT_EQ(shell("barehand view one.jsonl --config one-handed").code, 0);
    const std::string text = shown("one.html", "t=5.7&hand=right");
    EXPECT_THAT(text, HasSubstr("quality good; switched to the left controller; pressed trigger/value"));
    EXPECT_THAT(text, Not(ContainsRegex("Near misses: [1-9]")));
}

TEST_F(Viewing, FollowingItsAdviceOnARealClipMakesThePressAppear) {
    const std::filesystem::path clip = shared_traces() / "hololens2-duke/session2a-right.jsonl";
    if (!std::filesystem::exists(clip)) {
        GTEST_SKIP() << "no recordings in " << shared_traces() << "; set BAREHAND_TRACES";
    }
    ASSERT_EQ(shell("barehand view --out page.html '" + clip.string() + "'").code, 0);
    const std::string text = shown("page.html", "hand=right");
    std::smatch advice;
    ASSERT_TRUE(
        std::regex_search(text, advice, std::regex(R"(([0-9.]+) s pinch\s[^\n]*config.json:\s*(\{.*\}))")))
        << text;
    const double missed_s = std::stod(advice[1]);
    const auto clicks_with = [&](const std::string& config) {
        const Seen seen = watch(read_frames(clip), {.config = config});
        return std::ranges::any_of(seen.presses_of(kRight, "trigger/value"), [&](const app::Press& press) {
            return std::abs(press.from_s - missed_s) < 0.5;
        });
    };
    EXPECT_FALSE(clicks_with("{}")) << advice[0];
    EXPECT_TRUE(clicks_with(advice[2])) << advice[0];
}

TEST_F(Viewing, ShowsAlternativesAsSuchAndAnUnlessTheRightWayRound) {
    write("pinch.jsonl", one_pinch());
    write("odd.json", R"({"bindings": {"primary": "either", "secondary": "barred"}, "gestures": {
        "either": {"any": ["peace", "thumbs_up"]},
        "barred": {"gesture": "pinch", "unless": {"curl": {"fingers": "index", "on_deg": 10}}}}})");
    ASSERT_EQ(shell("barehand view pinch.jsonl --config odd.json").code, 0);
    const std::string text = shown("pinch.html", "t=1.4");
    EXPECT_THAT(text, HasSubstr(R"(any one of these would do: "peace" is off (needs on), or "thumbs_up")"));
    EXPECT_THAT(text, HasSubstr("(needs 10° or less). Raise gestures.barred.unless.curl.on_deg"));
}

TEST_F(Viewing, ScrubsZoomsAndDrawsTheNumbersOfTheTrace) {
    sim::Story story;
    story.left.move_to({-0.2F, 1.3F, -0.4F}).hold(1).move_to({-123.456F, 1.3F, -0.4F}).hold(2);
    write("far.jsonl", story);
    EXPECT_EQ(shell("barehand view far.jsonl --from 0.5 --to 2.5").code, 0);
    const std::string text = shown("far.html", "", R"(
        control("scrub").value = 90;
        control("scrub").dispatchEvent(new Event("input"));
        [...document.querySelectorAll("#gestures button")].find((button) => button.textContent == "fist").click();
        change({span: [1.4, 1.6]});
        const {width, height} = control("scene");
        const isDrawn = control("scene").getContext("2d").getImageData(0, 0, width, height).data.includes(0xc3);
        control("title").textContent = `drawn ${isDrawn} at ${parts[2].plots[0].graph.getValue(0, 1).toFixed(0)}`)");
    EXPECT_THAT(text, HasSubstr("1.500 s, frame 91 of 181"));
    EXPECT_THAT(text, HasSubstr("Conditions of fist"));
    EXPECT_THAT(text, HasSubstr("drawn true at -123456"));
    EXPECT_THAT(text, HasSubstr("left wrist x in mm"));
}

TEST_F(Viewing, KeepsNamesAndLabelsAsText) {
    const std::string markup = "</script><!--<img src=x onerror=document.write('ERR'+'OR')>";
    sim::Story story;
    story.right.label(markup).hold(0.3);
    write("<i>.jsonl", story);
    write("names.json", R"({"gestures": {"<u>é": {"all": ["fist"]}}, "bindings": {"primary": "<u>é"}})");
    EXPECT_EQ(shell("barehand view '<i>.jsonl' --config names.json --out page.html").code, 0);
    const std::string text =
        shown("page.html", "gesture=<u>é", "control('clock').textContent = data.trace.right.labels[0][1]");
    EXPECT_THAT(text, HasSubstr("&lt;i&gt;.jsonl"));
    EXPECT_THAT(text, HasSubstr("Conditions of &lt;u&gt;é"));
    EXPECT_THAT(text, HasSubstr("&lt;u&gt;é: value"));
    EXPECT_THAT(text, HasSubstr("&lt;/script&gt;&lt;!--&lt;img src=x"));
}

TEST_F(Viewing, UsesTheUsersFilesForTheRecordedAppUnlessGivenOthers) {
    write("game.jsonl", one_pinch(),
          {.notes = {{"app", "Game"}, {"program", "game.exe"}, {"config", "social"}}});
    write("own/barehand/taught.json", R"({"gestures": {"my_pose": {"all": ["peace"]}}})");
    write("own/barehand/apps/game.exe.json", R"({"bindings": {"primary": "my_pose"}})");
    const std::string view = "XDG_CONFIG_HOME=$PWD/own barehand view game.jsonl --out - ";
    EXPECT_THAT(shell(view + "| grep -c 'my_pose.*grab_can_use\\|grab_can_use.*my_pose'"), Prints("1\n"));
    EXPECT_THAT(shell(view + "--config default | grep -c 'my_pose\\|grab_can_use' || true"), Prints("0\n"));
    EXPECT_THAT(shell(view + "--from 2 --to 1"), Fails(2, "--from"));
}

TEST_F(Viewing, ReplacesOnlyItsOwnPagesUnasked) {
    write("pinch.jsonl", one_pinch());
    EXPECT_EQ(shell("barehand view pinch.jsonl && barehand view pinch.jsonl").code, 0);
    EXPECT_THAT(read_file(path("pinch.html")), Not(ContainsRegex("<(script|link|img)[^>]* (src|href)=")));
    write("pinch.html", "mine");
    EXPECT_THAT(shell("barehand view pinch.jsonl"), Fails(2, "--out"));
    EXPECT_THAT(shell("barehand view pinch.jsonl --out pinch.jsonl"), Fails(2, "would replace the input"));
    EXPECT_THAT(shell("barehand view pinch.jsonl --out pinch.html --force --compare absent.json"),
                Fails(3, "absent.json"));
    EXPECT_THAT(shell("barehand view pinch.jsonl --out pinch.html --force --from 9"), Fails(3, "no frames"));
    EXPECT_EQ(read_file(path("pinch.html")), "mine");
}

}  // namespace
}  // namespace barehand::test
