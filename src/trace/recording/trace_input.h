#pragma once

#include "core/pipeline/frame.h"
#include "trace/trace_frame.h"

namespace barehand::recording {

/// Turns a trace's frames into the pipeline's input.
class TraceInput {
public:
    explicit TraceInput(const trace::Header& header = {});

    /// Fills in all of `raw` except its time. Returns false for a frame that was recorded without focus, or
    /// with the headset off.
    bool fill(const trace::Frame& frame, RawFrame& raw);

private:
    bool states_origin_;
    Pose room_;
};

/// The other way round, for one hand without its controller.
trace::Hand as_recorded(const RawHand& given);

}  // namespace barehand::recording
