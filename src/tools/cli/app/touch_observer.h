#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "tools/cli/app/app.h"

namespace barehand::app {

/// A Touch controller's inputs, by their path below "input/".
std::vector<std::string_view> touch_inputs(Side side);

/// Binds every input of the Touch profile, and reports what the app sees in each frame.
class TouchObserver {
public:
    /// The app's session must have started, with nothing attached.
    explicit TouchObserver(App& app);

    /// Plays the frame `raw`, syncs once and reads all inputs and poses. Poses are in the trace's world
    /// frame, even after a recentre.
    const trace::Frame& observe(const trace::Frame& raw);

private:
    struct BoundInput {
        std::string_view path;
        XrAction action;
    };

    struct BoundHand {
        std::vector<BoundInput> inputs;
        XrSpace grip = XR_NULL_HANDLE;
        XrSpace aim = XR_NULL_HANDLE;
        XrHandTrackerEXT tracker = XR_NULL_HANDLE;
    };

    void read_joints(Side side, HandSample& hand) const;
    void read_controller(Side side, trace::SeenController& controller) const;
    [[nodiscard]] std::optional<Pose> in_world(const Location& location) const;

    App& app_;
    XrAction grip_ = XR_NULL_HANDLE;
    XrSpace view_ = XR_NULL_HANDLE;
    PerHand<BoundHand> hands_;
    std::optional<Pose> local_origin_;
    trace::Frame seen_;
};

}  // namespace barehand::app
