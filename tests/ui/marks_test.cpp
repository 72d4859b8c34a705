#include "ui/in_headset.h"

namespace barehand::test {
namespace {

class Marks : public InHeadset {
protected:
    [[nodiscard]] const ui::HandMarks::Shown& shown(Side side = kRight) const {
        return player_->overlay().marks(side).shown();
    }

    void raise_right_hand() {
        player_->line_up().right.reach(kPalm, {0.1F, 1.5F, -0.42F}, 0.5).hold(1);
        player_->play();
    }
};

TEST_F(Marks, ARingFillsWhileTheDiamondIsHeldAndGoesIfItIsGivenUp) {
    Player& player = start();
    std::vector<float> charges;
    player.each_step = [&] {
        if (shown().charge > 0) {
            charges.push_back(shown().charge);
        }
    };
    player.make_diamond(0.6);
    ASSERT_GT(charges.size(), 10);
    EXPECT_TRUE(std::ranges::is_sorted(charges));
    EXPECT_THAT(charges.back(), testing::AllOf(testing::Gt(0.4F), testing::Lt(0.9F)));
    EXPECT_EQ(shown().charge, 0);
}

TEST_F(Marks, AStickShowsItsCentreAndDeflectionDuringADrag) {
    Player& player = start();
    player.line_up().left.shape(sim::pinch(kMiddle), 0.15).hold(0.5);
    player.play();
    const Vec3 centre = shown(kLeft).stick.value().centre;
    EXPECT_LT((centre - player.story.left.place_of(kPalm)).norm(), 0.05F);
    player.line_up().left.move_by({0, 0, -0.04F}, 0.4).hold(0.2);
    player.play();
    EXPECT_LT((shown(kLeft).stick.value().centre - centre).norm(), 0.01F);
    EXPECT_GT(shown(kLeft).stick.value().deflection.y(), 0.3F);
    player.make(sim::relaxed(), {kLeft});
    EXPECT_FALSE(shown(kLeft).stick);
}

TEST_F(Marks, AnArmedTriggerIsMarkedUntilItIsPulled) {
    Player& player = start();
    player.line_up().right.shape(sim::finger_gun(), 0.2).hold(0.8);
    player.play();
    EXPECT_TRUE(shown().armed_trigger);
    player.line_up().right.shape(sim::finger_gun(1), 0.15).hold(0.3);
    player.play();
    EXPECT_FALSE(shown().armed_trigger);
}

TEST_F(Marks, AHandThatIsLostInViewLeavesAMarkThatFades) {
    Player& player = start();
    raise_right_hand();
    std::vector<float> opacities;
    player.each_step = [&] {
        if (const auto quad = player.overlay().marks(kRight).hand_quad(kRight, player.cues().head.value())) {
            opacities.push_back(shown().lost);
            EXPECT_LT((quad->pose.position - Vec3(0.1F, 1.5F, -0.42F)).norm(), 0.03F);
        }
    };
    player.line_up().right.lose(4);
    player.play();
    ASSERT_GT(opacities.size(), 10);
    EXPECT_TRUE(std::ranges::is_sorted(opacities, std::greater()));
    EXPECT_LT(opacities.back(), 0.1F);
}

TEST_F(Marks, CockpitPresetsDrawAHandOnlyWhileItIsAwake) {
    for (const std::string preset : {"dcs", "msfs"}) {
        Player& player = start_with(R"({"extends": ")" + preset + "\"}");
        player.line_up().right.move_to({0.2F, 1.0F, -0.3F}, 0.5).hold(2);
        player.play();
        EXPECT_FALSE(shown().skeleton) << preset;
        raise_right_hand();
        EXPECT_TRUE(shown().skeleton) << preset;
    }
}

TEST_F(Marks, AreDrawnAsTheSettingsSay) {
    start_with(R"({"left": {"display": {"hands": "always"}}, "display": {"marks": false}})");
    player_->line_up().right.shape(sim::finger_gun(), 0.2).hold(0.8);
    player_->play();
    EXPECT_TRUE(shown(kLeft).skeleton);
    EXPECT_FALSE(shown().skeleton || shown().armed_trigger);
}

}  // namespace
}  // namespace barehand::test
