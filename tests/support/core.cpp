#include "support/core.h"

#include "settings/document.h"
#include "settings/load.h"
#include "settings/settings.h"

namespace barehand::score {

void PrintTo(const Span& span, std::ostream* out) {
    *out << name_of(span.side) << ' ' << span.name << " from " << span.from_s << " s to " << span.to_s
         << " s";
}

}  // namespace barehand::score

namespace barehand::test {

std::shared_ptr<const PipelineParams> params_of(const std::string& config) {
    const std::shared_ptr<const settings::Settings> loaded =
        config.starts_with('{') ? settings::load_over_default({"test", nlohmann::json::parse(config)})
                                : settings::load({{config, true}}).settings;
    return {loaded, &loaded->pipeline};
}

score::Score score_of(const std::vector<trace::Frame>& frames,
                      const std::shared_ptr<const PipelineParams>& params) {
    score::LabelScorer scorer(params);
    for (const trace::Frame& frame : frames) {
        scorer.add(frame);
    }
    return scorer.score();
}

}  // namespace barehand::test
