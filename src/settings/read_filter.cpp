#include "settings/read.h"

namespace barehand::settings {
namespace {

/// Declares a stage's switch, and then its own settings.
void declare_stage(Section& filter, std::string_view key, bool& enabled, const About& about,
                   const Section::Declare& declare_rest = {}) {
    filter.object(key, about, [&](Section& stage) {
        stage.on_switch(enabled, about);
        if (declare_rest) {
            declare_rest(stage);
        }
    });
}

void declare_one_euro(Section& section, OneEuroParams& params) {
    section.number("min_cutoff_hz", params.min_cutoff_hz, {0.001F, 1000}, "The 1€ filter's cutoff at rest.");
    section.number("beta", params.beta, {0, 10'000}, "Hz added to that cutoff for each m/s.");
    section.number("rotation_beta", params.rotation_beta, {0, 10'000}, "Hz added for each rad/s.");
    section.number("derivative_cutoff_hz", params.derivative_cutoff_hz, {0.001F, 1000},
                   "The cutoff of its speed estimate.");
}

}  // namespace

void declare_filter(Section& section, FilterParams& filter) {
    section.on_switch(filter.enabled, "Runs the filter.");
    section.choice("method", filter.method, {"barehand", "first-steps", "one-euro"},
                   "Which filter runs; the last two are for comparison.");
    declare_stage(section, "quality", filter.quality.enabled, "Tells good samples from bad.");
    declare_stage(section, "smoothing", filter.smoothing.enabled, "Takes out the tracker's jitter.",
                  [&](Section& stage) {
                      stage.number("strength", filter.smoothing.strength, {0.1F, 100},
                                   "Higher is steadier and slower.");
                      stage.number("tremor_cutoff_hz", filter.smoothing.tremor_cutoff_hz, {0, 30},
                                   "The wrist follows nothing quicker than this; 0 is no limit.");
                  });
    declare_stage(section, "stillness", filter.stillness.enabled, "Holds a resting hand still.",
                  [&](Section& stage) {
                      stage.millimetres("radius_mm", filter.stillness.radius_m, {0, 50},
                                        "A hard dead zone for the wrist, on top of the soft one.");
                  });
    declare_stage(section, "coasting", filter.coasting.enabled, "Carries a hand over bad or missing samples.",
                  [&](Section& stage) {
                      stage.milliseconds("timeout_ms", filter.coasting.timeout, {0, 60'000},
                                         "How long a lost hand stays active.");
                  });
    declare_stage(section, "recovery", filter.recovery.enabled, "Blends back to a hand that is found again.",
                  [&](Section& stage) {
                      stage.milliseconds("blend_ms", filter.recovery.blend, {0, 2000},
                                         "How long that blend takes.");
                  });
    section.object("one_euro", "Tunes the method `one-euro`.",
                   [&](Section& tuning) { declare_one_euro(tuning, filter.one_euro); });

    section.need({"one_euro"}, filter.method == FilterMethod::kOneEuro, R"("method": "one-euro")");
    section.need({"smoothing", "stillness", "quality", "recovery"}, filter.method == FilterMethod::kBarehand,
                 R"("method": "barehand")");
}

}  // namespace barehand::settings
