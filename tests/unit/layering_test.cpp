// The order in which presets and files are merged, and mirroring for left-handed players.
#include <fmt/format.h>

#include "settings/presets.h"
#include "unit/settings_files.h"

namespace barehand::settings {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// Such as "pinch" and "other wrist_tap".
std::vector<std::string> bound_to(const Loaded& loaded, Side side, ChannelId channel) {
    std::vector<std::string> names;
    for (const GestureBinding& binding : loaded.settings->pipeline[side].controller.bindings) {
        if (binding.channel == channel) {
            names.push_back((binding.source.other_hand ? "other " : "") + binding.gesture_name);
        }
    }
    return names;
}

float pinch_on_mm(const Loaded& loaded, Side side) {
    return std::round(to_mm(loaded.settings->pipeline[side].intent.thresholds[kIndexPinch].on));
}

const std::string kOwnFile =
    R"({"filter": {"smoothing": {"strength": 6}}, "bindings": {"stick": {"range_mm": 80, "dead_zone_mm": 30}},
    "right": {"gestures": {"pinch": {"distance": {"on_mm": 20}}}}})";

TEST_F(SettingsFiles, AnyTwoPresetsCombineBeneathTheUsersFileForEitherDominantHand) {
    for (const std::string_view first : preset_names()) {
        for (const std::string_view second : preset_names()) {
            const std::string later = fmt::format(R"({{"extends": ["{}", "{}"], "dominant_hand": "{}"}})",
                                                  first, second, first < second ? "left" : "right");
            const Loaded loaded = load_texts({kOwnFile, later});
            EXPECT_THAT(loaded.findings.errors, IsEmpty()) << later;
            EXPECT_THAT(loaded.findings.warnings, IsEmpty()) << later;
            EXPECT_EQ(strength_in(loaded), 6) << later;
            EXPECT_EQ(pinch_on_mm(loaded, kRight), 20) << later;
            EXPECT_EQ(pinch_on_mm(loaded, kLeft), 12) << later;
        }
    }
}

TEST_F(SettingsFiles, OfTwoPresetsTheLaterWinsAndTheDefaultUndoesNeither) {
    const auto aim_source = [&](const std::vector<std::string>& texts) {
        return load_texts(texts).settings->pipeline[kLeft].controller.aim.source;
    };
    EXPECT_EQ(aim_source({R"({"extends": ["seated", "shooter", "default"]})"}), AimParams::Source::kWrist);
    EXPECT_EQ(aim_source({R"({"extends": ["seated", "shooter"]})", R"({"extends": "seated"})"}),
              AimParams::Source::kArmModel);
}

TEST_F(SettingsFiles, ATaughtGestureTakesNothingFromAPresetsOfItsName) {
    const Loaded loaded =
        load_texts({R"({"gestures": {"grip": {"view": {"within_deg": 9}, "group": "taught"}}})",
                    R"({"extends": "shooter"})"});
    EXPECT_TRUE(std::holds_alternative<Comparison>(gesture_in(loaded, "grip").shape.kind));
    EXPECT_EQ(gesture_in(loaded, "grip").timing.mode, TimingParams::Mode::kHold);
    EXPECT_FALSE(gesture_in(loaded, "grip").anywhere);
}

TEST_F(SettingsFiles, ABindingWithoutAGestureAdjustsThoseOfItsKindAndDotsKeepThem) {
    const Loaded loaded =
        load_texts({kOwnFile, R"({"extends": "shooter", "bindings": {"trigger": ["...", "peace"]}})",
                    R"({"bindings": {"trigger": {"curve": 2}}})"});
    EXPECT_THAT(bound_to(loaded, kLeft, kTrigger), ElementsAre("pinch", "gun_trigger", "peace"));
    std::vector<float> ranges_m;
    for (const GestureBinding& binding : loaded.settings->pipeline[kLeft].controller.bindings) {
        EXPECT_EQ(binding.curve_exponent, binding.channel == kTrigger ? 2 : 1);
        if (binding.stick) {
            ranges_m.push_back(binding.stick->range_m);
        }
    }
    EXPECT_THAT(ranges_m, ElementsAre(from_mm(12), from_mm(80)));
}

TEST_F(SettingsFiles, ABaseThatTwoFilesShareLiesBeneathBoth) {
    sandbox.write("base.json", R"({"filter": {"smoothing": {"strength": 2}}})");
    sandbox.write("a.json", R"({"extends": "base.json", "filter": {"smoothing": {"strength": 3}}})");
    sandbox.write("b.json", R"({"extends": "./base.json", "emulate": false})");
    const Loaded loaded = load_texts({R"({"extends": ["a.json", "b.json"]})"});
    EXPECT_EQ(strength_in(loaded), 3);
    EXPECT_FALSE(loaded.settings->exposures[kLeft].emulate);
}

TEST_F(SettingsFiles, ALinkedFileFindsItsBaseBesideItsTargetOrElseBesideTheLink) {
    const std::filesystem::path link = sandbox.folder() / "link.json";
    std::filesystem::create_symlink(sandbox.write("dotfiles/mine.json", R"({"extends": "base.json"})"), link);
    sandbox.write("base.json", R"({"filter": {"smoothing": {"strength": 2}}})");
    EXPECT_EQ(strength_in(load({{link.string()}})), 2);
    sandbox.write("dotfiles/base.json", R"({"filter": {"smoothing": {"strength": 3}}})");
    EXPECT_EQ(strength_in(load({{link.string()}})), 3);
}

TEST_F(SettingsFiles, TheMirrorSwapsTheMapOfEveryFileButNotWhatDescribesAHand) {
    const Loaded loaded = load_texts({R"({"dominant_hand": "left"})", R"({"extends": "shooter",
        "right": {"filter": {"smoothing": {"strength": 4}}, "aim": {"roll": true},
                  "gestures": {"mine": {"gesture": "peace"}, "pinch": {"distance": {"on_mm": 20}, "hold_ms": 70}},
                  "bindings": {"primary": "mine", "/input/a/click": "mine"}}})"});
    ASSERT_THAT(loaded.findings.errors, IsEmpty());
    const PipelineParams& hands = loaded.settings->pipeline;
    EXPECT_THAT(bound_to(loaded, kLeft, kPrimary), ElementsAre("mine"));
    EXPECT_THAT(bound_to(loaded, kRight, kPrimary), ElementsAre("ring_pinch"));
    EXPECT_EQ(hands[kRight].handles.size(), 1);
    EXPECT_TRUE(hands[kLeft].controller.aim.rolls);
    EXPECT_EQ(gesture_in(loaded, "pinch", kLeft).timing.hold, from_ms(70));

    EXPECT_THAT(bound_to(loaded, kRight, channel_of_path("a/click").value()), ElementsAre("other mine"));
    EXPECT_THAT(bound_to(loaded, kLeft, kMenu), testing::Contains("other wrist_tap"));
    EXPECT_THAT(bound_to(loaded, kRight, kMenu), IsEmpty());
    EXPECT_EQ(strength_in(loaded, kRight), 4);
    EXPECT_EQ(pinch_on_mm(loaded, kRight), 20);
    EXPECT_EQ(pinch_on_mm(loaded, kLeft), 12);
}

TEST_F(SettingsFiles, TheMirrorReachesEachPresetOfACycleAndALaterFileCanUndoIt) {
    const std::string cycling =
        R"({"dominant_hand": "left", "commands": {"next_preset": "peace"}, "preset_cycle": "shooter"})";
    EXPECT_EQ(load_texts({cycling}).settings->cycle.at(0)->pipeline[kRight].handles.size(), 1);
    EXPECT_EQ(load_texts({cycling, R"({"dominant_hand": "right"})"})
                  .settings->cycle.at(0)
                  ->pipeline[kLeft]
                  .handles.size(),
              1);
}

}  // namespace
}  // namespace barehand::settings
