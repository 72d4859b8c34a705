#include <fmt/format.h>

#include "settings/presets.h"
#include "ui/in_headset.h"

namespace barehand::test {
namespace {

/// One button in the middle of a menu straight ahead, and a ray from the head.
class MenuRay : public testing::Test {
protected:
    MenuRay() {
        page_.add_button({312, 184, 400, 400}, "Button", [this] { ++clicks_; });
    }

    void point(float yaw_deg, std::optional<bool> pressed, Side side = kRight) {
        cues_.hands[side].pointer =
            pressed ? std::optional(PointerState{{sim::yaw_pitch_roll(yaw_deg), Vec3::Zero()}, *pressed})
                    : std::nullopt;
        if (const auto action = input_.step(page_, cues_, {}, quad_, from_ms(10)).action) {
            action();
        }
    }

    ui::Page page_;
    ui::Quad quad_ = ui::text_quad(ui::kMenuPanel, ui::in_front_of({}, 0));
    ui::MenuInput input_;
    Cues cues_;
    int clicks_ = 0;
};

TEST_F(MenuRay, APressThatTurnsUnderSixDegreesIsAClick) {
    for (const auto& [from_deg, to_deg, clicks] : {std::tuple(0.0F, 5.9F, 1), std::tuple(0.0F, -6.1F, 0),
                                                   std::tuple(10.0F, 15.0F, 1), std::tuple(13.0F, 9.0F, 0)}) {
        clicks_ = 0;
        point(from_deg, false);
        point(from_deg, true);
        point(to_deg, true);
        EXPECT_EQ(clicks_, 0);
        point(from_deg, true);
        point(from_deg, false);
        EXPECT_EQ(clicks_, clicks) << from_deg << " to " << to_deg;
    }
}

TEST_F(MenuRay, APinchThatWasHeldAlreadyOrIsLostClicksNothing) {
    point(0, true);
    point(0, false);
    point(0, true);
    point(0, std::nullopt);
    point(0, true);
    point(0, false);
    EXPECT_EQ(clicks_, 0);
}

TEST_F(MenuRay, TwoHandsThatPinchTogetherClickOnce) {
    for (const bool pressed : {false, true, false}) {
        point(1, pressed, kLeft);
        point(-1, pressed, kRight);
    }
    EXPECT_EQ(clicks_, 1);
}

TEST_F(MenuRay, ATargetThatAppearsUnderTheRayWaitsForItToComeBack) {
    const auto click_at = [&](float yaw_deg) {
        for (const bool pressed : {false, true, false}) {
            point(yaw_deg, pressed);
        }
    };
    click_at(0);
    page_.targets.front().name = "Another";
    click_at(0);
    click_at(5);
    EXPECT_EQ(clicks_, 1);
    point(20, false);
    click_at(0);
    EXPECT_EQ(clicks_, 2);
}

using TheMenu = InHeadset;

TEST_F(TheMenu, OpensWithThePauseAndResumes) {
    Player& player = open_menu();
    EXPECT_TRUE(player.reads("Pinch thumb and index"));
    EXPECT_FALSE(presses(sim::fist(), kSqueeze));
    player.click("Resume", kLeft);
    EXPECT_EQ(player.overlay().menu(), nullptr);
    EXPECT_EQ(player.notice(), "Resumed");
    EXPECT_TRUE(presses(sim::fist(), kSqueeze));
}

TEST_F(TheMenu, ClosesWithTheGestureThatResumes) {
    Player& player = open_menu();
    player.make_diamond();
    EXPECT_EQ(player.overlay().menu(), nullptr);
    EXPECT_TRUE(presses(sim::pinch(), kTrigger));
}

TEST_F(TheMenu, NeverPressesAnythingInTheApp) {
    Player& player = open_menu();
    player.each_step = [&] {
        for (const Side side : kSides) {
            ASSERT_EQ(player.output().controllers[side].channels[kTrigger], 0);
        }
    };
    player.click("Sliders");
    player.slide("Smoothing", 0.8F);
    player.click("Resume");
    player.wait(1);
    EXPECT_FALSE(player.cues().paused);
}

TEST_F(TheMenu, CanBeClosedWhilePaused) {
    Player& player = open_menu("Close");
    EXPECT_EQ(player.overlay().menu(), nullptr);
    EXPECT_FALSE(presses(sim::fist(), kSqueeze));
    EXPECT_THAT(player.notice(), testing::StartsWith("Paused: To resume: Join thumbs"));
}

TEST_F(TheMenu, FadesIfItIsIgnoredAndLeavesNothing) {
    Player& player = open_menu();
    player.line_up().left.move_by({0, -0.5F, 0.2F}, 0.5);
    player.story.right.move_by({0, -0.5F, 0.2F}, 0.5);
    float least_opacity = 1;
    player.each_step = [&] {
        least_opacity = player.overlay().menu() != nullptr ? player.menu().opacity() : least_opacity;
    };
    player.wait(15);
    EXPECT_LT(least_opacity, 0.1F);
    EXPECT_TRUE(player.cues().paused);
    EXPECT_THAT(player.overlay().paint().quads, testing::IsEmpty());
}

TEST_F(TheMenu, StaysWhileGesturesAreTriedInFrontOfIt) {
    Player& player = open_menu();
    for (int round = 0; round < 8; ++round) {
        player.make(sim::fist());
        player.wait(4);
    }
    EXPECT_NE(player.overlay().menu(), nullptr);
}

TEST_F(TheMenu, IsLevelForSomeoneWhoLiesOnTheirSide) {
    const Pose head{sim::yaw_pitch_roll(30, 0, 85), {0, 0.6F, 0}};
    EXPECT_LT(to_degrees(ui::in_front_of(head, 0).orientation.angularDistance(head.orientation)), 1);
}

TEST_F(TheMenu, IsNotClickedByARestingRayEvenWithTremor) {
    home_.write(kOwnConfig, R"({"extends": "tremor"})");
    Player& player = open_menu("Switches");
    for (const std::string target : {"Notices", "Stillness", "Resume"}) {
        player.point_at(target);
        player.wait(3);
    }
    EXPECT_EQ(file("config/barehand/menu/test.json"), "");
    EXPECT_TRUE(player.cues().paused);
}

TEST_F(TheMenu, CanBeWorkedWithNoPinchAtAll) {
    Player& player = open_menu();
    for (const std::string target : {"Dwell", "Sliders", "Pinch +"}) {
        player.point_at(target);
        player.wait(0.3);
        EXPECT_EQ(player.menu().page().focus.dwelt_on, target);
        player.wait(3);
    }
    // The other hand's rest is only a rest.
    player.point_at("Fist", 0.9F, kLeft);
    player.wait(3);
    EXPECT_TRUE(player.reads("Pinch: 14 mm") && player.reads("Fist: 120"));
    player.point_at("Resume");
    player.wait(2);
    EXPECT_FALSE(player.cues().paused);
}

TEST_F(TheMenu, StepsEachHandFromItsOwnValue) {
    home_.write(kOwnConfig, R"({"left": {"gestures": {"pinch": {"distance": {"on_mm": 24}}}}})");
    Player& player = open_menu("Sliders");
    player.click("Pinch +");
    EXPECT_TRUE(player.reads("Pinch: 14 to 26 mm"));
}

TEST_F(TheMenu, NeverLocksOutAPlayerWithOneHand) {
    const auto pause_with_thumb = [&] { player_->make(sim::thumb_in(), {kRight}, 2.4); };
    const auto is_one_handed = [&] {
        return std::ranges::count(player_->settings().presets, "one-handed") > 0;
    };
    Player& player = open_menu("Preset");
    player.click("one-handed");
    player.click("social");
    player.click("Reset this app");
    player.click("Resume");
    EXPECT_THAT(player.notice(), testing::HasSubstr("To pause: Thumb across the palm"));

    player.story.edit(player.now_s(), player.now_s() + 25,
                      [](trace::Frame& frame) { frame.hands[kLeft] = {}; });
    player.wait(8);
    pause_with_thumb();
    player.click("Preset");
    player.click("one-handed");
    EXPECT_FALSE(is_one_handed());
    player.click("Close");
    EXPECT_TRUE(is_one_handed());
    player.wait(20);

    pause_with_thumb();
    pause_with_thumb();
    player.click("Preset");
    player.click("one-handed");
    player.make_diamond();
    start();
    EXPECT_FALSE(is_one_handed());
}

TEST_F(TheMenu, GivesWayToARealController) {
    Player& player = open_menu();
    for (const Side side : kSides) {
        player.line_up().hand(side).pick_up().press("trigger/value").move_by({0, 0.1F, 0}, 1);
    }
    player.play();
    EXPECT_EQ(player.overlay().menu(), nullptr);
}

TEST_F(TheMenu, MovesByItsBarAndKeepsItsSize) {
    Player& player = open_menu();
    const Vec3 before = player.menu().quad().pose.position;
    player.point_at("Bar");
    player.line_up().right.shape(sim::pinch(), 0.15).hold(0.3).move_by({0.15F, 0, 0}, 0.6);
    player.story.right.hold(0.2).shape(sim::relaxed(), 0.15).hold(0.3);
    player.play();
    const Vec3 after = player.menu().quad().pose.position;
    EXPECT_GT(after.x() - before.x(), 0.2F);
    EXPECT_NEAR((after - Vec3(0, 1.6F, 0)).norm(), ui::kPanelDistanceM, 0.01F);
    player.click("Resume");
    EXPECT_FALSE(player.cues().paused);
}

TEST_F(TheMenu, LightsTheMeterOfTheGestureThatIsMade) {
    Player& player = open_menu();
    player.line_up().left.shape(sim::pinch(kRing), 0.15).hold(0.4);
    player.play();
    const std::vector<ui::Widget>& widgets = player.menu().page().widgets;
    const auto is_lit = [](const ui::Widget& each) {
        return each.kind == ui::Widget::Kind::kMeter && each.is_on;
    };
    ASSERT_EQ(std::ranges::count_if(widgets, is_lit), 1);
    EXPECT_EQ(std::ranges::find_if(widgets, is_lit)[-2].text, "Pinch thumb and ring");
}

TEST_F(TheMenu, MendsAPinchThatIsTooHardWithThatSamePinch) {
    Player& player = start();
    player.pinch_gap_mm = 19;
    EXPECT_FALSE(presses(sim::pinch(kIndex, 19), kTrigger));
    player.make_diamond();
    player.click("Sliders");
    player.slide("Pinch", 0.75F);
    EXPECT_TRUE(player.reads("Pinch: 26 mm"));
    player.click("Pinch −");
    EXPECT_TRUE(player.reads("Pinch: 24 mm"));
    player.click("Resume");
    EXPECT_TRUE(presses(sim::pinch(kIndex, 19), kTrigger));
    start();
    EXPECT_TRUE(presses(sim::pinch(kIndex, 19), kTrigger));
}

TEST_F(TheMenu, AcceptsBothEndsOfEverySliderAndStaysUsable) {
    Player& player = open_menu("Sliders");
    for (const ui::Control& control : ui::menu_controls()) {
        for (const float share : control.is_slider() ? std::vector{0.0F, 1.0F} : std::vector<float>()) {
            player.slide(control.label, share);
            const float wanted = share == 0 ? control.stops.front() : control.stops.back();
            EXPECT_TRUE(player.reads(fmt::format("{}: {}", control.label, wanted))) << control.label << share;
        }
    }
    EXPECT_THAT(player.settings().errors, testing::IsEmpty());
}

TEST_F(TheMenu, FlipsEverySwitchAtOnce) {
    Player& player = open_menu("Switches");
    const auto is_on = [&](const std::string& label) {
        return std::ranges::find(player.menu().page().widgets, label, &ui::Widget::text)->is_on;
    };
    for (const ui::Control& control : ui::menu_controls()) {
        if (!control.is_slider()) {
            const bool before = is_on(control.label);
            player.click(control.label);
            EXPECT_NE(is_on(control.label), before) << control.label;
        }
    }
    const HandParams& hand = player.settings().pipeline[kLeft];
    EXPECT_FALSE(hand.filter.enabled || hand.controller.throwing.enabled ||
                 player.settings().display[kLeft].marks);
    EXPECT_TRUE(player.settings().exposures[kLeft].sounds);
}

TEST_F(TheMenu, ChoosesOneGamePresetAndKeepsThoseForThePlayer) {
    home_.write(kOwnConfig, R"({"extends": ["shooter", "seated"]})");
    Player& player = open_menu("Preset");
    player.click("social");
    EXPECT_THAT(player.settings().presets, testing::UnorderedElementsAre("social", "seated"));
    player.click("default");
    player.click("seated");
    EXPECT_THAT(player.settings().presets, testing::IsEmpty());
}

TEST_F(TheMenu, CanBeLeftAndOpenedAgainAfterChoosingAnyGamePreset) {
    for (const settings::Preset& preset : settings::presets()) {
        if (!preset.is_for_the_player()) {
            const std::string name(preset.name);
            Player& player = open_menu("Preset");
            player.click(name);
            player.click("Resume");
            EXPECT_FALSE(player.cues().paused) << name;
            player.make_diamond();
            EXPECT_NE(player.overlay().menu(), nullptr) << name;
        }
    }
}

TEST_F(TheMenu, SavesTheDominantHand) {
    Player& player = open_menu("Preset");
    player.click("left");
    EXPECT_THAT(file("config/barehand/menu/test.json"), testing::HasSubstr(R"("dominant_hand":"left")"));
}

}  // namespace
}  // namespace barehand::test
