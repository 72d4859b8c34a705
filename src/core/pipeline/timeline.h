#pragma once

#include "core/hand/history.h"
#include "core/pipeline/frame.h"

namespace barehand {

/// The latest frames, answering for any time: between two by interpolation, past the newest by a short
/// prediction. Reading changes nothing, so apps may ask as often and in whatever order they like.
class Timeline {
public:
    /// Room for the next frame, which nobody reads until it is published. After that it cannot change.
    Frame& draft() { return frames_.next(); }
    void publish() { frames_.advance(); }
    void clear() { frames_.clear(); }
    [[nodiscard]] bool empty() const { return frames_.empty(); }

    /// The rest need at least one frame.
    [[nodiscard]] const Frame& newest() const { return frames_[0]; }
    /// Returns a stored hand where one fits the time, and otherwise `scratch`, filled in.
    const MovingHand& hand_at(Side side, Time time, MovingHand& scratch) const;

    struct TrackedMotion {
        Motion motion;
        bool tracked = false;
    };
    [[nodiscard]] TrackedMotion pose_at(Side side, PoseKind kind, Time time) const;

private:
    // At 144 Hz this spans the 50 ms that OpenXR promises and the time by which displays are predicted.
    History<Frame, 20> frames_;
};

}  // namespace barehand
