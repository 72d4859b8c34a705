#include "ui/in_headset.h"

namespace barehand::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

using Noticing = InHeadset;

TEST_F(Noticing, OrdinaryPlayShowsNothing) {
    Player& player = start();
    player.each_step = [&] { ASSERT_THAT(player.overlay().paint().quads, IsEmpty()); };
    for (const sim::Shape& shape : {sim::pinch(), sim::fist(), sim::pinch(kRing), sim::flat()}) {
        player.make(shape, {kLeft, kRight});
    }
    // Hands that are put down have not gone missing.
    for (const Side side : kSides) {
        player.line_up().hand(side).move_by({0, -0.5F, 0.3F}, 0.6).lose(10);
    }
    player.play();
}

TEST_F(Noticing, TheCardComesOnceInEachAppWhenAHandBecomesAController) {
    EXPECT_TRUE(start("new").overlay().shows_card());
    EXPECT_TRUE(start("new").overlay().shows_card()) << "it was not shown for long enough to be read";
    player_->wait(13);
    EXPECT_FALSE(player_->overlay().shows_card());
    EXPECT_FALSE(start("new").overlay().shows_card());

    home_.write(kOwnConfig, R"({"extends": "filter-only"})");
    EXPECT_FALSE(start("other").overlay().shows_card());
}

TEST_F(Noticing, RejectedSettingsAreExplainedAndSoIsTheirRepair) {
    Player& player = start();
    home_.write(kOwnConfig, R"({"filter": {"enabled": "yes"}})");
    player.reload();
    player.wait(0.1);
    EXPECT_THAT(player.notice(), StartsWith("Settings rejected: config.json"));
    EXPECT_THAT(player.notice(), HasSubstr("filter.enabled"));
    player.wait(15);
    EXPECT_EQ(player.notice(), "");
    home_.write(kOwnConfig, "{}");
    player.reload();
    player.wait(0.1);
    EXPECT_EQ(player.notice(), "Settings accepted");
    EXPECT_THAT(start_with("{").notice(), StartsWith("Settings rejected"));
}

TEST_F(Noticing, AnEditThatHasNoEffectIsExplainedButDoesNotNagAtEachStart) {
    Player& player = start();
    home_.write(kOwnConfig, R"({"filter": {"enabeld": false}})");
    player.reload();
    player.wait(0.1);
    EXPECT_THAT(player.notice(), StartsWith("Setting ignored: config.json: filter.enabeld"));
    EXPECT_EQ(start().notice(), "");
}

TEST_F(Noticing, ANewPresetIsNamed) {
    Player& player = start();
    home_.write(kOwnConfig, R"({"extends": "social"})");
    player.reload();
    player.wait(0.1);
    EXPECT_EQ(player.notice(), "Preset: social");
}

TEST_F(Noticing, HandsThatVanishInPlainViewAreReportedUntilTheyReturn) {
    Player& player = start();
    player.line_up().right.reach(kPalm, {0.05F, 1.5F, -0.45F}, 0.5).hold(0.5).lose(5);
    player.story.left.lose(6);
    std::string last;
    player.each_step = [&] { last = player.notice().empty() ? last : player.notice(); };
    player.play();
    EXPECT_THAT(last, StartsWith("Hands not tracked"));
    player.wait(0.5);
    EXPECT_EQ(player.notice(), "");
}

TEST_F(Noticing, CanBeSwitchedOff) {
    Player& player = start_with(R"({"display": {"notices": false}})");
    player.make_diamond();
    EXPECT_EQ(player.notice(), "");
    EXPECT_FALSE(start("new").overlay().shows_card());
}

TEST(LazyView, StaysForAGlanceAndFollowsATurn) {
    ui::LazyView view;
    const auto yaw_after = [&](float head_yaw_deg, int steps) {
        Pose shown;
        for (int step = 0; step < steps; ++step) {
            shown = view.step({sim::yaw_pitch_roll(head_yaw_deg), Vec3::Zero()}, from_ms(10));
        }
        return to_degrees(angle_between(forward_of(shown.orientation), -Vec3::UnitZ()));
    };
    yaw_after(0, 1);
    EXPECT_LT(yaw_after(15, 200), 0.1F);
    EXPECT_LT(yaw_after(70, 5), 15);
    EXPECT_GT(yaw_after(70, 200), 65);
}

}  // namespace
}  // namespace barehand::test
