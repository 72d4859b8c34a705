#include "settings/settings.h"

#include <gmock/gmock.h>

#include "settings/load.h"
#include "settings/presets.h"
#include "support/sandbox.h"

namespace barehand::settings {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class SettingsFiles : public testing::Test {
protected:
    /// Lays the texts over the default, as 1.json, 2.json and so on.
    Loaded load_texts(const std::vector<std::string>& texts) {
        std::vector<Origin> origins;
        origins.reserve(texts.size());
        for (const std::string& text : texts) {
            origins.push_back(
                {sandbox.write(std::to_string(origins.size() + 1) + ".json", text).string(), true});
        }
        return load(origins);
    }

    static const Gesture& gesture_in(const Loaded& loaded, std::string_view name) {
        const std::vector<Gesture>& gestures = loaded.settings->pipeline[kRight].gestures.gestures;
        return gestures.at(std::find_if(gestures.begin(), gestures.end(),
                                        [&](const Gesture& gesture) { return gesture.name == name; }) -
                           gestures.begin());
    }

    test::Sandbox sandbox;
};

TEST(Presets, LoadWithoutAComplaint) {
    for (const Preset& preset : presets()) {
        const Findings findings = check(std::string(preset.name));
        EXPECT_THAT(findings.errors, IsEmpty());
        EXPECT_THAT(findings.warnings, IsEmpty());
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

TEST_F(SettingsFiles, AFileFromNotepadWithCommentsReadsLikeAnyOther) {
    const Loaded loaded =
        load_texts({"\xEF\xBB\xBF// mine\r\n{ \"version\": 1, /* slow */\r\n \"filter\": {\"smoothing\": "
                    "{\"strength\": 2}} }\r\n\r\n"});
    EXPECT_THAT(loaded.findings.errors, IsEmpty());
    EXPECT_EQ(loaded.settings->pipeline[kLeft].filter.smoothing.strength, 2);
}

TEST_F(SettingsFiles, EachKindOfMistakeIsRefusedWithTheFileTheKeyAndTheCause) {
    std::string crowd = R"({"gestures": {"last": {"gesture": "fist"})";
    for (int index = 0; index < 600; ++index) {
        crowd += ", \"g" + std::to_string(index) + R"(": {"gesture": "fist"})";
    }
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {"", "line 1"},
        {"[]", "expected an object"},
        {R"({"version": 2})", "version: expected 1"},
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
        {R"({"gestures": {"a": {"hold_ms": 5}}})", "gestures.a: expected exactly one of the conditions"},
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
        {std::string(100'000, '['), "nested more than 32 levels deep"},
        {std::string(2'000'000, ' '), "the limit is 1048576"},
        {crowd + "}}", "the limit is 512"},
    };
    for (const auto& [text, message] : mistakes) {
        EXPECT_THAT(load_texts({text}).findings.errors,
                    ElementsAre(AllOf(HasSubstr("1.json: "), HasSubstr(message))));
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
