// Files that change while the app runs. tests/unit/watcher_test.cpp shows how soon.
#include <gmock/gmock.h>

#include "support/test_app.h"

namespace barehand::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr const char* kEditedFile = "config/barehand/config.json";

class LiveConfig : public testing::Test {
protected:
    explicit LiveConfig(const std::string& first = "{}") : app({.files = {{kEditedFile, first}}}) {
        app.attach_bound();
    }

    /// Makes a change, and waits until the layer has logged that it accepted or rejected it.
    void await(const std::function<void()>& change, std::string_view verdict = "settings from") {
        const std::size_t logged = app.log().size();
        change();
        app.await_log(verdict, logged);
    }

    void save(const std::string& text, std::string_view verdict = "settings from") {
        await([&] { std::filesystem::rename(app.write("draft", text), app.folder() / kEditedFile); },
              verdict);
    }

    /// What the right hand presses after holding a shape.
    std::string pressed_by(const sim::Shape& shape) {
        app.hold(kRight, shape, 0.6);
        return std::string(is_down(squeeze) ? "squeeze" : "") + (is_down(button) ? "a" : "");
    }

    bool is_down(XrAction action) const { return app.get_boolean(action, kRight).currentState != XR_FALSE; }

    TestApp app;
    XrAction squeeze = app.bind(kBoolean, "squeeze");
    XrAction button = app.bind(kBoolean, "/user/hand/right/input/a/click");
    const std::string fist_presses_a = R"({"bindings": {"squeeze": null, "primary": "fist"}})";
};

TEST_F(LiveConfig, AHeldGestureLetsGoOfItsOldButtonAndPressesTheNewOneOnlyAfresh) {
    ASSERT_EQ(pressed_by(sim::relaxed()), "");
    ASSERT_EQ(pressed_by(sim::fist()), "squeeze");
    await([&] { app.write(kEditedFile, fist_presses_a); });
    EXPECT_EQ(pressed_by(sim::fist()), "");
    EXPECT_EQ(pressed_by(sim::relaxed()), "");
    EXPECT_EQ(pressed_by(sim::fist()), "a");
}

struct StartedDisabled : LiveConfig {
    StartedDisabled() : LiveConfig(R"({"enabled": false})") {}
};

TEST_F(StartedDisabled, TheLayerTracksNothingUntilItIsEnabled) {
    pressed_by(sim::relaxed());
    EXPECT_EQ(pressed_by(sim::fist()), "");
    EXPECT_EQ(app.runtime().calls("xrCreateHandTrackerEXT"), 0);
    save("{}");
    pressed_by(sim::relaxed());
    EXPECT_EQ(pressed_by(sim::fist()), "squeeze");
}

TEST_F(LiveConfig, AnUnrelatedEditDropsNothing) {
    ASSERT_EQ(pressed_by(sim::fist()), "squeeze");
    save(R"({"gestures": {"a_new_one": {"gesture": "pinch"}}, "bindings": {"menu": "a_new_one"}})");
    app.hold(kRight, sim::fist(), 0.3, [&](const trace::Frame&) { EXPECT_TRUE(is_down(squeeze)); });
    EXPECT_EQ(pressed_by(sim::relaxed()), "");
}

TEST_F(LiveConfig, WhateverTakesAPressAwayTheAppSeesOneRelease) {
    for (const char* edit :
         {R"({"bindings": null})", R"({"enabled": false})", R"({"right": {"emulate": false}})",
          R"({"source": {"use": "controller"}})", R"({"awake": "peace"})",
          R"({"gestures": {"fist": {"speed": {"on_mm_per_s": 9000}}}})"}) {
        ASSERT_EQ(pressed_by(sim::relaxed()), "");
        ASSERT_EQ(pressed_by(sim::fist()), "squeeze") << edit;
        save(edit);
        int releases = 0;
        app.hold(kRight, sim::fist(), 0.5, [&](const trace::Frame&) {
            releases += static_cast<int>(app.get_boolean(squeeze, kRight).changedSinceLastSync);
        });
        EXPECT_FALSE(is_down(squeeze)) << edit;
        EXPECT_EQ(releases, 1) << edit;
        save("{}");
    }
}

TEST_F(LiveConfig, AToggleThatIsEditedAwayNeitherStaysNorComesBackOn) {
    const std::string toggling = R"({"gestures": {"fist": {"mode": "toggle"}}})";
    save(toggling);
    pressed_by(sim::relaxed());
    pressed_by(sim::fist());
    ASSERT_EQ(pressed_by(sim::relaxed()), "squeeze");
    save("{}");
    EXPECT_EQ(pressed_by(sim::relaxed()), "");
    save(toggling);
    EXPECT_EQ(pressed_by(sim::relaxed()), "");
}

TEST_F(LiveConfig, RemovingThePauseCommandWhilePausedResumes) {
    save(R"({"commands": {"pause": "pinch"}})");
    pressed_by(sim::pinch());
    pressed_by(sim::relaxed());
    ASSERT_EQ(pressed_by(sim::fist()), "");
    save(R"({"commands": null})");
    pressed_by(sim::relaxed());
    EXPECT_EQ(pressed_by(sim::fist()), "squeeze");
}

TEST_F(LiveConfig, ABadEditKeepsTheLastGoodSettingsUntilItIsMended) {
    save(fist_presses_a);
    ASSERT_EQ(pressed_by(sim::fist()), "a");
    for (const auto& [text, cause] :
         {std::pair{"{\r\n\"aim\": {},\r\n}", "line 3"},
          {R"({"aim": {"drag_mm": -1}})", "aim.drag_mm: expected a number from 0 to 1000"},
          {R"({"awake": "rased"})", "awake: expected the name of a gesture (the nearest is \"raised\")"},
          {R"({"gestures": {"fist": {"not": "fist"}}})", "cycle: fist -> fist"}}) {
        save(text, "keeping the last good settings");
        EXPECT_THAT(app.log(), AllOf(HasSubstr(kEditedFile + std::string(": ")), HasSubstr(cause)));
        EXPECT_EQ(pressed_by(sim::fist()), "a");
    }
    save("\xEF\xBB\xBF// mended in Notepad\r\n{}\r\n");
    pressed_by(sim::relaxed());
    EXPECT_EQ(pressed_by(sim::fist()), "squeeze");
}

TEST_F(LiveConfig, AnAppsFileAppliesWhileItExists) {
    await([&] { app.write("config/barehand/apps/test.json", fist_presses_a); });
    ASSERT_EQ(pressed_by(sim::fist()), "a");
    await([&] { std::filesystem::remove_all(app.folder() / "config/barehand/apps"); });
    EXPECT_EQ(pressed_by(sim::fist()), "");
    pressed_by(sim::relaxed());
    EXPECT_EQ(pressed_by(sim::fist()), "squeeze");
}

}  // namespace
}  // namespace barehand::test
