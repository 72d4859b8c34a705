#pragma once

#include "tools/score/core_replay.h"
#include "tools/score/score.h"

namespace barehand::score {

/// Scores the controls that a trace presses against its labels. A label is a list of words. One that names a
/// control, or a gesture that is bound to one, means a press of it; "trigger?" allows one without asking for
/// it, and "?" allows any.
class LabelScorer {
public:
    explicit LabelScorer(const std::shared_ptr<const PipelineParams>& params,
                         const trace::Header& header = {});

    /// Returns what the pipeline made of it.
    const Frame& add(const trace::Frame& frame);
    [[nodiscard]] Score score() const { return compare(meant_.spans(), pressed_.spans(), unscored_.spans()); }

private:
    CoreReplay replay_;
    PerHand<std::multimap<std::string, std::string>> controls_by_word_;
    PerHand<std::string> labels_;
    SpanFinder meant_;
    SpanFinder pressed_;
    SpanFinder unscored_;
};

}  // namespace barehand::score
