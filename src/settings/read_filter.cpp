#include "settings/read.h"

namespace barehand::settings {

void read_filter(Section& section, FilterParams& filter) {
    section.flag("enabled", filter.enabled);
    section.choice("method", filter.method, {"barehand", "first-steps", "one-euro"});
    section.object("one_euro", [&](Section& tuning) {
        tuning.number("min_cutoff_hz", filter.one_euro.min_cutoff_hz, {0.001F, 1000});
        tuning.number("beta", filter.one_euro.beta, {0, 10'000});
        tuning.number("rotation_beta", filter.one_euro.rotation_beta, {0, 10'000});
        tuning.number("derivative_cutoff_hz", filter.one_euro.derivative_cutoff_hz, {0.001F, 1000});
    });
    section.object("stillness", [&](Section& stage) {
        stage.flag("enabled", filter.stillness.enabled);
        stage.millimetres("radius_mm", filter.stillness.radius_m, {0, 50});
    });
    section.object("smoothing", [&](Section& stage) {
        stage.flag("enabled", filter.smoothing.enabled);
        stage.number("strength", filter.smoothing.strength, {0.1F, 100});
        stage.number("tremor_cutoff_hz", filter.smoothing.tremor_cutoff_hz, {0, 30});
    });
    section.object("quality", [&](Section& stage) { stage.flag("enabled", filter.quality.enabled); });
    section.object("coasting", [&](Section& stage) {
        stage.flag("enabled", filter.coasting.enabled);
        stage.milliseconds("timeout_ms", filter.coasting.timeout, {0, 60'000});
    });
    section.object("recovery", [&](Section& stage) {
        stage.flag("enabled", filter.recovery.enabled);
        stage.milliseconds("blend_ms", filter.recovery.blend, {0, 2000});
    });
}

}  // namespace barehand::settings
