#pragma once

#include "core/pipeline/pipeline.h"
#include "trace/recording/trace_input.h"

namespace barehand::score {

/// Steps a pipeline through a trace, as the layer does, with no runtime or loader in between.
class CoreReplay {
public:
    explicit CoreReplay(std::shared_ptr<const PipelineParams> params, const trace::Header& header = {})
        : input_(header), pipeline_(std::move(params)) {}

    /// A frame without focus gives one in which there are no hands.
    const Frame& step(const trace::Frame& frame);

    [[nodiscard]] const Pipeline& pipeline() const { return pipeline_; }

private:
    recording::TraceInput input_;
    RawFrame raw_;
    Pipeline pipeline_;
};

}  // namespace barehand::score
