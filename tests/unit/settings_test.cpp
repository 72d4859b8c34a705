#include "settings/settings.h"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "settings/declaration.h"
#include "settings/load.h"
#include "settings/presets.h"
#include "unit/settings_files.h"

namespace barehand::settings {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Presets, LoadWithoutAComplaint) {
    for (const Preset& preset : presets()) {
        const Findings findings = check(std::string(preset.name));
        EXPECT_THAT(findings.errors, IsEmpty());
        EXPECT_THAT(findings.warnings, IsEmpty());
    }
}

TEST_F(SettingsFiles, CodeCanListTheSettingsAndEachListedOneIsRead) {
    const std::vector<Declaration> all = list_settings();
    const auto radius = std::ranges::find(all, "filter.stillness.radius_mm", &Declaration::key);
    ASSERT_NE(radius, all.end());
    EXPECT_EQ(radius->unit(), "mm");
    EXPECT_EQ(radius->type.range.most, 50);
    EXPECT_EQ(std::get<float>(radius->default_value), 0);
    for (const Declaration& setting : all) {
        std::string pointer = '/' + setting.key;
        std::ranges::replace(pointer, '.', '/');
        nlohmann::json file;
        file[nlohmann::json::json_pointer(pointer)] = "?";
        EXPECT_THAT(load_texts({file.dump()}).findings.errors,
                    ElementsAre(HasSubstr(setting.key + ": expected")));
    }
}

TEST_F(SettingsFiles, TheDefaultFileShowsTheFiltersRealDefaults) {
    EXPECT_EQ(load({}).settings->pipeline[kLeft].filter, FilterParams{});
}

TEST_F(SettingsFiles, HandSectionsResolveWithinEachFileSoALaterFileAlwaysWins) {
    const std::string first =
        R"({"filter": {"stillness": {"radius_mm": 2}}, "left": {"filter": {"stillness": {"radius_mm": 4}}}})";
    const auto radii_mm = [](const Loaded& loaded) {
        return std::array{to_mm(loaded.settings->pipeline[kLeft].filter.stillness.radius_m),
                          to_mm(loaded.settings->pipeline[kRight].filter.stillness.radius_m)};
    };
    EXPECT_THAT(radii_mm(load_texts({first})), ElementsAre(4, 2));
    EXPECT_THAT(radii_mm(load_texts({first, R"({"filter": {"stillness": {"radius_mm": 1}}})"})),
                ElementsAre(1, 1));
}

TEST_F(SettingsFiles, ExtendsMergesJustBeneathItsOwnFile) {
    sandbox.write("sub/base.json",
                  R"({"filter": {"smoothing": {"strength": 3}, "recovery": {"blend_ms": 300}}})");
    const Loaded loaded =
        load_texts({R"({"filter": {"smoothing": {"strength": 2}, "quality": {"enabled": false}}})",
                    R"({"extends": "sub/base.json", "filter": {"recovery": {"blend_ms": 400}}})"});
    const FilterParams& filter = loaded.settings->pipeline[kLeft].filter;
    EXPECT_EQ(filter.smoothing.strength, 3);
    EXPECT_EQ(filter.recovery.blend, from_ms(400));
    EXPECT_FALSE(filter.quality.enabled);
}

TEST_F(SettingsFiles, AConditionReplacesWholeWhileTheRestOfTheGestureMerges) {
    const Loaded loaded = load_texts(
        {R"({"gestures": {"fist": {"speed": {"on_mm_per_s": 100}}, "pinch": {"hold_ms": 70, "start": "fist"}}})"});
    ASSERT_THAT(loaded.findings.errors, IsEmpty());
    EXPECT_TRUE(std::holds_alternative<SpeedMeasure>(
        std::get<Comparison>(gesture_in(loaded, "fist").shape.kind).measure));
    EXPECT_GT(gesture_in(loaded, "fist").timing.cooldown.count(), 0);
    EXPECT_EQ(std::get<Comparison>(gesture_in(loaded, "pinch").shape.kind).on, from_mm(12));
    EXPECT_TRUE(std::holds_alternative<GestureReference>(gesture_in(loaded, "pinch").start->kind));
}

TEST_F(SettingsFiles, AMeasureStatedInPartAdjustsTheOldOneAndOffMovesWithOn) {
    const Loaded loaded = load_texts({R"({"gestures": {"pinch": {"distance": {"on_mm": 16}}}})",
                                      R"({"left": {"gestures": {"pinch": {"distance": {"off_mm": 20}}}}})"});
    const auto pinch = [&](Side side) {
        return loaded.settings->pipeline[side].intent.thresholds[kIndexPinch];
    };
    EXPECT_FLOAT_EQ(pinch(kRight).on, from_mm(16));
    EXPECT_FLOAT_EQ(pinch(kRight).off, from_mm(34));
    EXPECT_FLOAT_EQ(pinch(kLeft).on, from_mm(16));
    EXPECT_FLOAT_EQ(pinch(kLeft).off, from_mm(20));
}

TEST_F(SettingsFiles, AFileFromNotepadWithCommentsReadsLikeAnyOther) {
    const Loaded loaded =
        load_texts({"\xEF\xBB\xBF// mine\r\n{ \"version\": 1, /* slow */\r\n \"filter\": {\"smoothing\": "
                    "{\"strength\": 2}} }\r\n\r\n"});
    EXPECT_THAT(loaded.findings.errors, IsEmpty());
    EXPECT_EQ(loaded.settings->pipeline[kLeft].filter.smoothing.strength, 2);
}

TEST_F(SettingsFiles, EachKindOfMistakeIsRefusedWithTheFileTheKeyAndTheCause) {
    sandbox.write("other.json", R"({"extends": "1.json"})");
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {"", "a file that changes nothing holds {}"},
        {R"({"aim": {},})", "remove the comma"},
        {R"({"profiles": ["htc/vive_controller",]})", "remove the comma"},
        {std::string("\xFF\xFE{\0}\0", 6), "save the file as UTF-8"},
        {"{\"awake\": \"gr\xF6\xDF\"}", "save the file as UTF-8"},
        {"[]", "expected an object"},
        {R"({"version": 2})", "version: expected the number 1"},
        {R"({"left": 3})", "left: expected an object"},
        {R"({"filter": []})", "filter: expected an object"},
        {R"({"right": {"filter": {"enabled": "no"}}})", "right.filter.enabled: expected true or false"},
        {R"({"filter": {"smoothing": {"strength": -1}}})",
         "filter.smoothing.strength: expected a number from 0.1 to 100, found -1"},
        {R"({"filter": {"smoothing": {"strength": 1e999}}})", "number overflow"},
        {R"({"aim": {"source": "elbow"}})", "aim.source: expected one of \"shoulder\""},
        {R"({"bindings": {"primary": "ring_pnch"}})",
         "bindings.primary: expected the name of a gesture (the nearest is \"ring_pinch\")"},
        {R"({"bindings": {"trigger": {"gesture": "pinch", "value": -1}}})",
         "bindings.trigger.value: expected a number from 0 to 1"},
        {R"({"gestures": {"ring_pinch": null}})", "bindings.primary: expected the name of a gesture"},
        {R"({"gestures": {"a": {"hold_ms": 5}}, "awake": "a"})",
         "gestures.a: expected exactly one of the conditions"},
        {R"({"gestures": {"a": {"all": []}}})", "gestures.a.all: expected at least one condition"},
        {R"({"gestures": {"a": {"gesture": "fist", "mode": "latch"}}})",
         "gestures.a: expected the key \"until\""},
        {R"({"gestures": {"a": {"not": "b"}, "b": {"any": ["fist", "a"]}}})",
         "gestures.a: gestures depend on each other in a cycle: a -> b -> a"},
        {R"({"gestures": {"a": {"curl": {"fingers": "index", "on_deg": 90, "off_deg": 120}}}})",
         "gestures.a.curl.off_deg: expected at most on_deg (90); the thresholds are the wrong way round"},
        {R"({"gestures": {"a": {"distance": {"from": "palm", "to": "wrist", "on_mm": 30, "off_mm": 12}}}})",
         "gestures.a.distance.off_mm: expected at least on_mm"},
        {R"({"extends": "1.json"})", "extends: files extend each other in a cycle"},
        {R"({"extends": "socal"})", "is not a preset"},
        {R"({"extends": "other.json"})", "other.json -> "},
        {R"({"extends": ""})", "extends: expected the name of a preset or a file"},
        {R"({"extends": "gone.json"})", "gone.json: cannot be read (No such file or directory)"},
        {R"({"preset_cycle": ["dcs", "dcs"]})", "preset_cycle[1]: expected each preset to be listed once"},
        {"{“aim”: {}}", "smart quote"},
        {"{\"awake\": \"raised”,\n\"aim\": {}}", "smart quote"},
        {"{\x93"
         "aim\x94: {}}",
         "smart quote"},
        {"{\"aim\":\u00A0{}}", "no-break"},
        {"{'aim': {}}", "double quotes"},
        {R"({"extends": "C:\Users\me.json"})", "write / between"},
        {R"({"left": {"dominant_hand": "left"}})", "left.dominant_hand: this key belongs at the top"},
        {R"({"extends": ["shooter", 3]})", "extends[1]: expected a name"},
        {R"({"gestures": {"pinch": {"curl": {"on_deg": 90}}}})", "\"fingers\""},
        {R"({"gestures": {"a": {"gesture": "b", "group": "g"}, "b": {"gesture": "fist", "group": "g"}}})",
         "in the same group"},
        {R"({"gestures": {"a": {"view": {"within_deg": 30, "off_deg": 20}}}})",
         "off_deg: expected at least within_deg"},
        {R"({"gestures": {"a": {"zone": {"min_mm": [0, 9, 0], "max_mm": [9, 0, 9]}}}})",
         "max_mm: expected each number to be at least"},
        {R"({"bindings": {"stick": {"range_mm": 5}}})", "bindings.stick: range_mm must be greater"},
        {R"({"bindings": {"menu": {"gesture": "fist", "value": []}}})",
         "value: expected at least one number"},
        {R"({"awake": "a", "right": {"gestures": {"a": {"gesture": "fist"}}}})",
         "awake: expected a gesture that the left hand has too"},
        {R"({"start_gate": {"not": "nothing"}})", "start_gate.not: expected the name of a gesture"},
        {R"({"commands": {"pause": "nothing"}})", "commands.pause: expected the name of a gesture"},
        {R"({"handles": {"a": {"gesture": "nothing"}}})",
         "handles.a.gesture: expected the name of a gesture"},
        {R"({"held_poses": {"a": {"gesture": "nothing"}}})",
         "held_poses.a.gesture: expected the name of a gesture"},
    };
    for (const auto& [text, message] : mistakes) {
        EXPECT_THAT(load_texts({text}).findings.errors,
                    ElementsAre(AllOf(HasSubstr("1.json: "), HasSubstr(message))));
    }
}

TEST_F(SettingsFiles, TheNearestKeyIsTheOneThatWasMeant) {
    for (const auto& [text, meant] :
         {std::pair{R"({"gestures": {"fist": {"hold": 5}}})", "hold_ms"},
          {R"({"gestures": {"fist": {"release": 5}}})", "release_ms"},
          {R"({"AIM": {}})", "aim"},
          {R"({"extend": "social"})", "extends"},
          {R"({"left": {"aim": {"dragMm": 5}}})", "drag_mm"},
          {R"({"bindings": {"/input/thumbstik": "fist"}})", "/input/thumbstick"}}) {
        EXPECT_THAT(load_texts({text}).findings.warnings,
                    ElementsAre(testing::EndsWith(std::string("the nearest known one is \"") + meant + '"')));
    }
}

TEST_F(SettingsFiles, AWarningIsGivenOnceAndNamesTheFileThatCausedIt) {
    const Loaded loaded = load_texts({R"({"bindings": {"triger": "fist"}})", R"({"aim": {}, "aim": {}})"});
    EXPECT_THAT(loaded.findings.warnings,
                ElementsAre(AllOf(HasSubstr("1.json: bindings.triger"), HasSubstr("\"trigger\"")),
                            AllOf(HasSubstr("2.json"), HasSubstr("\"aim\" appears twice"))));
}

}  // namespace
}  // namespace barehand::settings
