#pragma once

#include <memory>
#include <string>

#include "core/pipeline/frame.h"
#include "layer/actions/eye_gaze.h"
#include "trace/recording/player.h"

namespace barehand::layer {

/// Where a session's raw hands come from: the runtime's trackers, or a trace that is played in their place.
class HandSource {
public:
    struct Request {
        XrTime time = 0;
        bool is_worn = true;
        const EyeGaze* eyes = nullptr;  // null unless the user points with the gaze
    };

    struct Status {
        XrResult result = XR_SUCCESS;  // the runtime's, for the latest read
        bool is_interrupted = false;   // the latest frame was recorded without focus
        bool has_runtime_aim = false;  // the runtime has filled in XR_FB_hand_tracking_aim at least once
    };

    virtual ~HandSource() = default;

    /// Returns why there can be no hands yet, or an empty string.
    virtual std::string start() = 0;
    virtual void destroy_handles() {}

    /// Fills in all of `raw` but its time and profiles, and updates `status`.
    virtual void read(const Request& request, World& world, RawFrame& raw, Status& status) = 0;
    /// Is shown the frame that was made of each read.
    virtual void on_frame(const Frame& /*frame*/) {}
};

std::unique_ptr<HandSource> make_live_source(const Runtime& runtime, XrSystemId system, XrSession session);
/// It plays one frame of the trace for each step.
std::unique_ptr<HandSource> make_trace_source(recording::Player& player);

}  // namespace barehand::layer
