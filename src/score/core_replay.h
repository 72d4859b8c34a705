#pragma once

#include "core/pipeline/pipeline.h"
#include "trace/recording/trace_input.h"

namespace barehand::score {

/// Runs a trace through the pipeline as the layer does, but without a runtime or loader.
class CoreReplay {
public:
    explicit CoreReplay(std::shared_ptr<const PipelineParams> params, const trace::Header& header = {})
        : input_(header), pipeline_(std::move(params)) {}

    /// Processes one frame. A frame that was recorded without focus gives an output with no hands.
    const Frame& step(const trace::Frame& frame);

    [[nodiscard]] const Pipeline& pipeline() const { return pipeline_; }

private:
    recording::TraceInput input_;
    RawFrame raw_;
    Pipeline pipeline_;
};

}  // namespace barehand::score
