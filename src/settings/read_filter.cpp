#include "settings/read.h"

namespace barehand::settings {

void read_filter(Section& section, FilterParams& filter) {
    section.flag("enabled", filter.enabled);
    section.object("stillness", [&](Section& stage) {
        stage.flag("enabled", filter.stillness.enabled);
        stage.millimetres("radius_mm", filter.stillness.radius_m, {0, 50});
    });
    section.object("smoothing", [&](Section& stage) {
        stage.flag("enabled", filter.smoothing.enabled);
        stage.number("strength", filter.smoothing.strength, {0.1F, 100});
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
