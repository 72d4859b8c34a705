// The menu's controls, worked through the loader and judged by what the game then gets.
#include "display/display_fixture.h"

namespace barehand::test {
namespace {

class WorkedMenu : public Display {
protected:
    /// Opens the menu in a game that reads the user's files, and goes on as rehearsed.
    void open_and(const std::function<void(Player&)>& act) {
        app_.reset();
        const std::vector<trace::Frame> frames = rehearsed([&](Player& player) {
            player.make_diamond();
            act(player);
        });
        start({.files = {{"config/barehand/config.json", "{}"}}});
        game_->show(frames);
    }

    bool has_resumed() {
        game_->show(fist());
        return game_->most_squeeze > 0.9F;
    }

    [[nodiscard]] Vec3 menu_position() const {
        const replay::SubmittedLayer menu = game_->layer_of(ui::kMenuPanel).value();
        return (menu.space_in_world.value() * menu.poses[0]).position;
    }
};

TEST_F(WorkedMenu, MovesByItsBar) {
    open_and([](Player&) {});
    const Vec3 before = menu_position();
    open_and([](Player& player) {
        player.point_at("Bar");
        player.line_up().right.shape(sim::pinch(), 0.15).hold(0.3).move_by({0.15F, 0, 0}, 0.6);
        player.story.right.hold(0.2).shape(sim::relaxed(), 0.15).hold(0.3);
        player.play();
    });
    EXPECT_GT(menu_position().x() - before.x(), 0.2F);
}

TEST_F(WorkedMenu, APressIsAClickOnlyIfItTurnsUnderSixDegrees) {
    for (const float turn_deg : {3.0F, 9.0F}) {
        open_and([&](Player& player) {
            const Vec2 button = player.pixel_of("Resume");
            player.point_at("Resume");
            player.line_up().right.shape(sim::pinch(), 0.15).hold(0.4);
            player.play();
            player.point_at(button - Vec2(0, ui::kFocalLengthPx * std::tan(from_degrees(turn_deg))));
            player.point_at(button);
            player.line_up().right.shape(sim::relaxed(), 0.15).hold(0.35);
            player.play();
        });
        EXPECT_EQ(has_resumed(), turn_deg < 6) << turn_deg;
    }
}

TEST_F(WorkedMenu, ARestingRayPressesOnlyAfterDwellIsChosen) {
    for (const bool chooses_dwell : {false, true}) {
        open_and([&](Player& player) {
            if (chooses_dwell) {
                player.point_at("Dwell");
                player.wait(3.3);
            }
            player.point_at("Resume");
            player.wait(2);
        });
        EXPECT_EQ(has_resumed(), chooses_dwell);
    }
}

TEST_F(WorkedMenu, TheFilterSwitchGivesTheGameTheTrackersOwnJoints) {
    for (const bool switches_off : {false, true}) {
        open_and([&](Player& player) {
            player.click("Switches");
            if (switches_off) {
                player.click("Whole filter");
            }
            player.click("Resume");
        });
        XrHandTrackerEXT tracker = app_->make_tracker(kRight);
        sim::Story noisy({.rate_hz = 30, .noise_mm = 2});
        noisy.right.hold(1);
        const std::vector<trace::Frame> frames = noisy.frames();
        game_->show(frames);
        const Vec3 change = app_->locate_hand(tracker, app_->make_space(XR_REFERENCE_SPACE_TYPE_STAGE))
                                .joints[kIndexTip]
                                .pose.position -
                            frames.back().hands[kRight].joints[kIndexTip].pose.position;
        EXPECT_EQ(change.norm() < from_mm(0.01F), switches_off) << change.norm();
    }
}

TEST_F(WorkedMenu, APresetAndTheDominantHandTakeEffectAndAreSaved) {
    open_and([](Player& player) {
        player.click("Preset");
        player.click("left");
        player.click("filter-only");
        player.click("Resume");
    });
    game_->show(fist());
    EXPECT_EQ(game_->most_squeeze, 0);
    EXPECT_THAT(
        read_file(app_->folder() / "config/barehand/menu/test.json"),
        testing::AllOf(testing::HasSubstr("filter-only"), testing::HasSubstr(R"("dominant_hand":"left")")));
}

}  // namespace
}  // namespace barehand::test
