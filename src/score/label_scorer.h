#pragma once

#include "score/core_replay.h"
#include "score/score.h"

namespace barehand::score {

/// Scores the controls that a trace presses against the trace's labels. A label is a list of words. A word
/// that names a control, or a gesture bound to one, expects a press of that control. "trigger?" or "pinch?"
/// allows a press without expecting one, and "?" allows any press.
class LabelScorer {
public:
    explicit LabelScorer(const std::shared_ptr<const PipelineParams>& params,
                         const trace::Header& header = {});

    /// Scores one frame, and returns the pipeline's output for it.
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
