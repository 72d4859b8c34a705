#include "settings/read.h"

namespace barehand::settings {
namespace {

/// Declares a filter stage's "enabled" key, and then its other settings.
void declare_stage(Section& filter, std::string_view key, bool& enabled, const About& about,
                   const Section::Declare& declare_rest = {}) {
    filter.object(key, about, [&](Section& stage) {
        stage.enabled_flag(enabled, about);
        if (declare_rest) {
            declare_rest(stage);
        }
    });
}

void declare_one_euro(Section& section, OneEuroParams& params) {
    section.number("min_cutoff_hz", params.min_cutoff_hz, {0.001F, 1000}, "The 1€ filter's cutoff at rest.");
    section.number("beta", params.beta, {0, 10'000}, "How many Hz the cutoff rises for each m/s of speed.");
    section.number("rotation_beta", params.rotation_beta, {0, 10'000},
                   "How many Hz the cutoff rises for each rad/s of rotation.");
    section.number("derivative_cutoff_hz", params.derivative_cutoff_hz, {0.001F, 1000},
                   "The cutoff of the low-pass filter on the speed estimate.");
}

}  // namespace

void declare_filter(Section& section, FilterParams& filter) {
    section.enabled_flag(filter.enabled, "Runs the filter.");
    section.choice("method", filter.method, {"barehand", "first-steps", "one-euro"},
                   "Which filter runs; the last two are for comparison.");
    declare_stage(section, "quality", filter.quality.enabled, "Detects bad tracking samples.");
    declare_stage(section, "smoothing", filter.smoothing.enabled, "Removes tracking jitter.",
                  [&](Section& stage) {
                      stage.number("strength", filter.smoothing.strength, {0.1F, 100},
                                   "Higher is steadier and slower.");
                      stage.number("tremor_cutoff_hz", filter.smoothing.tremor_cutoff_hz, {0, 30},
                                   "Filters out wrist movement above this frequency; 0 turns that off.");
                      stage.hint_unless({"strength"}, filter.method == FilterMethod::kBarehand,
                                        R"("method": "barehand")");
                  });
    declare_stage(section, "stillness", filter.stillness.enabled, "Holds a resting hand still.",
                  [&](Section& stage) {
                      stage.millimetres("radius_mm", filter.stillness.radius_m, {0, 50},
                                        "The shown wrist ignores movement within this radius, in addition to "
                                        "the usual soft dead zone.");
                  });
    declare_stage(section, "coasting", filter.coasting.enabled,
                  "Estimates the hand's pose while samples are bad or missing.", [&](Section& stage) {
                      stage.milliseconds("timeout_ms", filter.coasting.timeout, {0, 60'000},
                                         "How long a lost hand stays active.");
                  });
    declare_stage(
        section, "recovery", filter.recovery.enabled,
        "Blends smoothly to the tracked pose when a lost hand is found again.", [&](Section& stage) {
            stage.milliseconds("blend_ms", filter.recovery.blend, {0, 2000}, "How long that blend takes.");
        });
    section.object("one_euro", "Settings for the method `one-euro`.",
                   [&](Section& tuning) { declare_one_euro(tuning, filter.one_euro); });

    section.hint_unless({"one_euro"}, filter.method == FilterMethod::kOneEuro, R"("method": "one-euro")");
    section.hint_unless({"stillness", "quality", "recovery"}, filter.method == FilterMethod::kBarehand,
                        R"("method": "barehand")");
}

}  // namespace barehand::settings
