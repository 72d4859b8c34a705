// Files that users stored with an earlier release still open whole, and do what they did.
#include "settings/load.h"
#include "settings/settings.h"
#include "support/core.h"
#include "support/seen.h"

namespace barehand::test {
namespace {

using testing::IsEmpty;

using Steps = std::vector<std::pair<sim::Shape, std::string>>;

/// The right hand makes each shape for a second, meaning that label, and then opens.
score::Score expect_as_labelled(const std::string& config, const Steps& steps) {
    sim::Story story({.noise_mm = 0.5F});
    story.right.hold(1);
    for (const auto& [shape, meant] : steps) {
        story.right.label(meant).shape(shape, 0.2).hold(1).label("").shape(sim::flat(), 0.2).hold(0.6);
    }
    score::Score score = score_of(story.frames(), params_of(config));
    EXPECT_THAT(score.misses, IsEmpty()) << config;
    EXPECT_THAT(score.extras, IsEmpty()) << config;
    return score;
}

std::string stored(const std::string& name) {
    return (source_dir() / "tests/formats/stored-1" / name).string();
}

TEST(StoredFiles, OpenWithoutAComplaint) {
    for (const std::string name : {"whole-default.json", "calibration.json", "helpers.json", "social.json"}) {
        const settings::Loaded loaded = settings::load({{stored(name), true}});
        EXPECT_THAT(loaded.findings.errors, IsEmpty()) << name;
        EXPECT_THAT(loaded.findings.warnings, IsEmpty()) << name;
    }
}

TEST(StoredFiles, ACopyOfTheWholeDefaultPressesEachControl) {
    expect_as_labelled(stored("whole-default.json"), {{sim::pinch(), "trigger"},
                                                      {sim::fist(), "squeeze"},
                                                      {sim::pinch(kRing), "primary"},
                                                      {sim::pinch(kLittle), "secondary"}});
}

TEST(StoredFiles, ACalibrationTunesTheIntentStage) {
    sim::Shape weak_fist = sim::relaxed();
    weak_fist.rightCols<3>() = sim::blend(sim::relaxed(), sim::fist(), 0.28F).rightCols<3>();
    const sim::Shape loose_pinch = sim::pinch(kIndex, 19);
    expect_as_labelled("{}", {{loose_pinch, ""}, {weak_fist, ""}});
    expect_as_labelled(stored("calibration.json"), {{loose_pinch, "trigger"}, {weak_fist, "squeeze"}});
}

TEST(StoredFiles, RetiredHelpersServeAFileThatNamesThem) {
    expect_as_labelled(stored("helpers.json"),
                       {{sim::peace(), "primary"}, {sim::finger_gun(), "squeeze secondary"}});
}

TEST(StoredFiles, ATunedSocialGrabKeepsItsTuning) {
    const score::Score score = expect_as_labelled(stored("social.json"), {{sim::fist(), "squeeze"}});
    ASSERT_EQ(score.hits.size(), 1);
    EXPECT_GT(score.hits[0].delay_s(), 0.7);
}

TEST(Tuning, ReachesEveryPresetThatClicksWithAPinch) {
    for (const std::string preset : {"msfs", "social", "shooter", "finger-gun", "tremor", "seated"}) {
        const auto hits_with = [&](const std::string& tuning) {
            Sandbox sandbox;
            const std::string file = sandbox.write("tuning.json", tuning).string();
            const auto loaded = settings::load({{file, true}, {preset, true}}).settings;
            sim::Story story({.noise_mm = 0.5F});
            story.right.reach(kPalm, {0.14F, 1.52F, -0.45F}).hold(1);
            story.right.label("trigger").shape(sim::pinch(kIndex, 19), 0.2).hold(0.6);
            return score_of(story.frames(), {loaded, &loaded->pipeline}).hits.size();
        };
        EXPECT_EQ(hits_with("{}"), 0) << preset;
        EXPECT_EQ(hits_with(R"({"gestures": {"pinch": {"distance": {"on_mm": 25}}}})"), 1) << preset;
    }
}

}  // namespace
}  // namespace barehand::test
