#pragma once

#include "core/hand/history.h"
#include "core/pipeline/frame.h"

// Recent frames, which can be read at any time: between two frames by interpolation, and past the newest by a
// short extrapolation. Reading changes nothing, so apps may ask as often and in whatever order they like.
namespace barehand {

/// At 144 Hz this spans the 50 ms of history that OpenXR promises, and the lead of the predicted display
/// time.
inline constexpr std::size_t kFramesKept = 20;

/// Whole frames, as the pipeline makes them.
class Timeline {
public:
    /// Room for the next frame, which nobody reads until it is published. After that it cannot change.
    Frame& draft() { return frames_.next(); }
    void publish() { frames_.advance(); }
    void clear() { frames_.clear(); }
    [[nodiscard]] bool empty() const { return frames_.empty(); }

    // These need at least one frame.
    [[nodiscard]] const Frame& newest() const { return frames_[0]; }
    /// Returns a stored hand where one fits the time, and otherwise `scratch`, filled in.
    const MovingHand& hand_at(Side side, Time time, MovingHand& scratch) const;

private:
    History<Frame, kFramesKept> frames_;
};

/// Only the controllers' poses, which are cheap enough to copy for another thread at every frame.
class PoseTimeline {
public:
    struct TrackedMotion {
        Motion motion;
        bool tracked = false;
    };

    void add(const Frame& frame);
    void clear() { frames_.clear(); }
    [[nodiscard]] bool empty() const { return frames_.empty(); }

    // These need at least one frame.
    [[nodiscard]] Time newest_time() const { return frames_[0].time; }
    [[nodiscard]] bool is_active(Side side) const { return frames_[0].active[side]; }
    [[nodiscard]] TrackedMotion pose_at(Side side, PoseKind kind, Time time) const;

private:
    struct Entry {
        Time time{0};
        PerHand<bool> active{};
        PerHand<bool> tracked{};
        PerHand<ControllerPoses> poses;
    };

    History<Entry, kFramesKept> frames_;
};

}  // namespace barehand
