#include "platform/process.h"
#include "support/core.h"
#include "trace/reader.h"
#include "ui/in_headset.h"

namespace barehand::test {
namespace {

using testing::IsEmpty;

constexpr float kWeakGapMm = 19;
const std::string kCalibration = "config/barehand/calibration.json";

class Calibrating : public InHeadset {
protected:
    Player& start_prompts() {
        start().pinch_gap_mm = kWeakGapMm;
        player_->make_diamond();
        player_->click("Calibrate");
        player_->click("Start");
        return *player_;
    }

    bool weak_pinch_presses() { return presses(sim::pinch(kIndex, kWeakGapMm), kTrigger); }

    [[nodiscard]] std::ptrdiff_t count_lit(ui::Widget::Kind kind) const {
        return std::ranges::count_if(player_->menu().page().widgets,
                                     [&](const ui::Widget& each) { return each.kind == kind && each.is_on; });
    }
};

TEST_F(Calibrating, ShowsEachAttemptAsItIsCounted) {
    Player& player = start_prompts();
    EXPECT_TRUE(player.reads("Relax your hands"));
    player.wait(2.5);
    for (int attempt = 1; attempt <= 3; ++attempt) {
        player.make(sim::pinch(kIndex, kWeakGapMm), {kRight}, 0.5);
        player.make(sim::pinch(kRing), {kLeft}, 0.5);
        EXPECT_EQ(count_lit(ui::Widget::Kind::kLamp), attempt);
    }
}

TEST_F(Calibrating, IsTriedAndThenKeptForAllApps) {
    Player& player = start_prompts();
    player.follow_prompts();
    ASSERT_TRUE(player.reads("Try the result"));
    EXPECT_FALSE(player.reads("as before"));
    player.line_up().left.shape(sim::pinch(kIndex, kWeakGapMm), 0.15).hold(0.4);
    player.play();
    EXPECT_EQ(count_lit(ui::Widget::Kind::kMeter), 1);
    player.make(sim::relaxed(), {kLeft});
    EXPECT_EQ(file(kCalibration), "");

    player.click("Keep");
    player.click("Resume");
    EXPECT_TRUE(weak_pinch_presses());
    start("other");
    EXPECT_TRUE(weak_pinch_presses());
    EXPECT_FALSE(presses(sim::relaxed(), kTrigger));
}

TEST_F(Calibrating, ChangesNothingUnlessItIsKept) {
    for (const std::string button : {"Discard", "Resume"}) {
        Player& player = start_prompts();
        player.follow_prompts();
        player.click(button);
        if (player.cues().paused) {
            player.click("Resume");
        }
        EXPECT_FALSE(weak_pinch_presses()) << button;
        EXPECT_EQ(file(kCalibration), "");
    }
}

TEST_F(Calibrating, HoldsInEveryAppAgainstSlidersAndTypedThresholdsAndSparesTheOtherHand) {
    const std::string hard = R"({"gestures": {"pinch": {"distance": {"on_mm": 6}}}})";
    home_.write(kOwnConfig, hard);
    home_.write("config/barehand/apps/test.json", hard);
    open_menu("Sliders", "other").slide("Pinch", 0.05F);
    Player& player = start_prompts();
    player.follow_prompts({kRight});
    player.click("Keep");
    player.click("Resume");
    EXPECT_TRUE(weak_pinch_presses());
    for (const std::string app_name : {"third", "other"}) {
        start(app_name);
        EXPECT_TRUE(weak_pinch_presses()) << app_name;
    }
    EXPECT_NEAR(to_mm(player_->settings().pipeline[kLeft].intent.thresholds[kIndexPinch].on), 4, 0.1);
    EXPECT_EQ(file(kOwnConfig), hard);
}

TEST_F(Calibrating, IsUndoneByTheCommandEvenWhereItHadToBeatATypedThreshold) {
    home_.write(kOwnConfig, R"({"gestures": {"pinch": {"distance": {"on_mm": 6}}}})");
    open_menu("Sliders").click("Smoothing +");
    const std::string slid = file("config/barehand/menu/test.json");
    home_.write("config/barehand/apps/test.json", file(kOwnConfig));
    Player& player = start_prompts();
    player.follow_prompts({kRight});
    player.click("Keep");
    start();
    ASSERT_TRUE(weak_pinch_presses());

    const std::filesystem::path command = build_tree().prefix / "bin/barehand";
    ASSERT_EQ(std::system((platform::quoted_for_shell(command) + " calibrate --undo").c_str()), 0);
    for (const std::string app_name : {"test", "other"}) {
        start(app_name);
        EXPECT_FALSE(weak_pinch_presses()) << app_name;
    }
    EXPECT_EQ(file("config/barehand/menu/test.json"), slid);
}

TEST_F(Calibrating, APinchToTryTheResultPressesNothingWhereStopWas) {
    Player& player = start_prompts();
    player.click("Stop");
    player.make(sim::pinch());
    EXPECT_TRUE(player.cues().paused);
}

TEST_F(Calibrating, IsNotSpoiltByAnExtraPinchOrByPressingItsButtons) {
    Player& player = start_prompts();
    player.wait(2.5);
    for (int attempt = 0; attempt < 4; ++attempt) {
        player.make(sim::pinch(kIndex, kWeakGapMm), {kLeft, kRight}, 0.5);
    }
    player.wait(2);
    for (const std::string button : {"Skip", "Stop", "Keep", "Resume"}) {
        player.click(button);
    }
    EXPECT_TRUE(weak_pinch_presses());
}

TEST_F(Calibrating, EndsForSomeoneWhoMakesNoGesture) {
    Player& player = start_prompts();
    player.wait(64);
    EXPECT_TRUE(player.reads("No gesture was made clearly enough"));
    EXPECT_EQ(player.menu().page().find("Keep"), nullptr);
}

TEST_F(Calibrating, SavesOnRequestATraceThatTheScorerReads) {
    const std::filesystem::path trace = home_.folder() / "state/barehand/calibration.jsonl";
    Player& player = start_prompts();
    player.pinch_gap_mm = 0;
    player.follow_prompts();
    EXPECT_FALSE(std::filesystem::exists(trace));
    player.click("Save recording");
    EXPECT_TRUE(player.reads(trace.string()));
    player.click("Save recording");
    EXPECT_FALSE(player.reads(trace.string()));

    trace::Reader reader(trace);
    score::LabelScorer scorer(params_of(), reader.header());
    while (const std::optional<trace::Frame> frame = reader.next()) {
        scorer.add(*frame);
    }
    const score::Score score = scorer.score();
    // Three attempts by each hand, at all but the pinch that drags the stick.
    EXPECT_EQ(score.hits.size(), 24);
    EXPECT_THAT(score.misses, IsEmpty());
    EXPECT_THAT(score.extras, IsEmpty());
}

}  // namespace
}  // namespace barehand::test
