// Every setting that has no effect gets a warning or a hint.
#include "unit/settings_files.h"

namespace barehand::settings {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using Cases = std::vector<std::pair<std::string, std::string>>;

TEST_F(SettingsFiles, WhatIsMostLikelyAMistakeIsAWarningAndTheRestOfTheFileCounts) {
    const Cases cases{
        {R"("bindings": {"secundary": null})",
         R"(bindings.secundary: unknown key, ignored; the nearest known one is "secondary")"},
        {R"("startgate": null)", R"("start_gate")"},
        {R"("left": {"aim": {"Hold": null}})", R"(left.aim.Hold: unknown key)"},
        {R"("gestures": {"fist": {"curl": {"of_deg": null}}})", R"("off_deg")"},
        {R"("gestures": {"Fist": null})", R"(no such gesture to remove; the nearest is "fist")"},
        {R"("gestures": {"Fist": {"curl": {"on_deg": 110}}})",
         R"(no such gesture to adjust; the nearest is "fist")"},
        {R"("gestures": {"Fist": {"curl": {"fingers": "ring", "on_deg": 110}}})",
         R"(gestures.Fist: nothing uses this gesture; the nearest in use is "fist")"},
        {R"("right": {"gestures": {"pnch": {"hold_ms": 5}}})", R"(right.gestures.pnch: ignored)"},
        {R"("gestures": {"dwell": {"hold_ms": 500}})",
         "no such gesture to adjust; the preset tremor has one"},
        {R"("gestures": {"fistt": null})", R"(the nearest is "fist")"},
        {R"("gestures": {"fost": {"curl": {"fingers": "ring", "on_deg": 110}}})",
         R"(the nearest in use is "fist")"},
        {R"("smoothing": {"strength": 6})", R"(the nearest known one is "filter.smoothing")"},
        {R"("gestures": {"pinch": {"on_mm": 16}})", R"(the nearest known one is "distance.on_mm")"},
        {R"("handles": {"foregrip": {"catch_mm": 50}})", "no such handle to adjust"},
        {R"("extends": "shooter", "left": {"handles": {"forgrip": null}})", R"(the nearest is "foregrip")"},
        {R"("held_poses": {"mine": null})", "no such held pose to remove"},
        {R"("start_gate": {"view": {"within_deg": 9}, "hand": "other"})", "start_gate.hand: has no effect"},
        {R"("right": {"bindings": {"menu": "peace"}})",
         R"(right.bindings.menu: there is no such input on the right hand of oculus/touch_controller)"},
        {R"("left": {"bindings": {"system": "peace"}})", R"(bind it under "right")"},
        {R"("right": {"bindings": {"/input/x/click": "peace"}})", "any controller"},
        {R"("profiles": "htc/vive_controller", "bindings": {"primary": "peace"})",
         "no such input on htc/vive_controller"},
    };
    for (const auto& [keys, message] : cases) {
        const Loaded loaded = load_texts({R"({"filter": {"smoothing": {"strength": 5}}, )" + keys + "}"});
        EXPECT_THAT(loaded.findings.errors, IsEmpty()) << keys;
        EXPECT_THAT(loaded.findings.warnings, ElementsAre(AllOf(HasSubstr("1.json: "), HasSubstr(message))));
        EXPECT_EQ(strength_in(loaded), 5) << keys;
    }
}

TEST_F(SettingsFiles, WhatMayBeMeantForAnotherAppIsAHint) {
    const Cases cases{
        {R"({"gestures": {"salute": {"gesture": "peace"}}})", "gestures.salute: nothing uses"},
        {R"({"gestures": {"peace": {"hold_ms": 5}}})", "gestures.peace: nothing uses"},
        {R"({"gestures": {"fists": {"gesture": "peace", "group": "taught"}}})",
         "gestures.fists: nothing uses"},
        {R"({"aim": {"finger": "ring"}})", R"(aim.finger: has no effect without "source": "finger")"},
        {R"({"filter": {"one_euro": {"beta": 1}}})", "one-euro"},
        {R"({"bindings": {"stick": {"scroll": true}}})", "snap"},
        {R"({"gestures": {"pinch": {"until": "fist"}}})", "latch"},
        {R"({"gestures": {"pinch2": {"gesture": "pinch"}}})", "gestures.pinch2: nothing uses"},
        {R"({"bindings": {"/input/a/click": null}})", "nothing is bound there to remove; what is bound is"},
        {R"({"right": {"bindings": {"menu": null}}})", "right.bindings.menu: nothing is bound"},
        {R"({"left": {"bindings": {"/input/a/click": "peace"}}})",
         "the left hand of oculus/touch_controller"},
        {R"({"extends": "dcs", "bindings": {"squeeze": "fist"}})", "while_present"},
        {R"({"bindings": {"primary": {"gesture": "peace", "value": 0.3}}})", "either down or up"},
        {R"({"filter": {"smoothing": {"enabled": false, "strength": 5}}})", "strength: has no effect"},
        {R"({"filter": {"method": "one-euro", "smoothing": {"tremor_cutoff_hz": 1, "strength": 5}}})",
         "strength: has no effect"},
        {R"({"extends": "dcs", "throw": {"gaze_share": 0.5}})", "gaze_share: has no effect"},
        {R"({"joints": "hidden", "held_poses": {"a": {"gesture": "fist"}}})", "joints"},
        {R"({"preset_cycle": "dcs"})", "next_preset"},
        {R"({"extends": "filter-only", "bindings": {"primary": "peace"}})", "emulate"},
        {R"({"extends": "dcs", "bindings": {"stick": {"range_mm": 80}}})", "nothing is bound there"},
        {R"({"profiles": "oculus/touch_controller", "bindings": {"/input/trackpad/force": "peace"}})",
         "valve/index_controller"},
    };
    for (const auto& [text, message] : cases) {
        const Findings findings = load_texts({text}).findings;
        EXPECT_THAT(findings.errors, IsEmpty()) << text;
        EXPECT_THAT(findings.warnings, IsEmpty()) << text;
        EXPECT_THAT(findings.hints, ElementsAre(HasSubstr(message)));
    }
}

TEST_F(SettingsFiles, WhatHasAnEffectOnEitherHandOrThroughALaterFileDrawsNoRemark) {
    for (const std::vector<std::string>& texts : std::vector<std::vector<std::string>>{
             {R"({"bindings": {"menu": "peace", "system": "point"}})"},
             {R"({"profiles": "htc/vive_controller", "right": {"bindings": {"menu": "peace"}}})"},
             {R"({"dominant_hand": "left", "left": {"bindings": {"menu": "peace"}}})"},
             {R"({"filter": {"one_euro": {"beta": 1}}, "left": {"filter": {"method": "one-euro"}}})"},
             {R"({"bindings": {"primary": null}, "gestures": {"ring_pinch": {"distance": {"on_mm": 9}}}})"},
             {R"({"gestures": {"Mine": {"gesture": "peace"}}})", R"({"left": {"awake": "Mine"}})"},
             {R"({"gestures": {"dwell": {"hold_ms": 500}}})", R"({"extends": "tremor"})"}}) {
        const Findings findings = load_texts(texts).findings;
        for (const auto& list : {findings.errors, findings.warnings, findings.hints}) {
            EXPECT_THAT(list, IsEmpty()) << texts.front();
        }
    }
}

}  // namespace
}  // namespace barehand::settings
