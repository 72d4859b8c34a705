#pragma once

#include <openxr/openxr.h>

#include <optional>
#include <vector>

#include "tools/replay_runtime/hand_quirks.h"
#include "trace/reader.h"

namespace barehand::replay {

/// A frame of the trace, with the XrTime at which it was shown.
struct TimedFrame {
    XrTime time = 0;
    trace::Frame frame;
    std::optional<Pose> local_origin;  // Empty until the first recentre.
};

/// The frame that applies at some time, and the one before it, from which velocities are computed.
struct FramePair {
    const TimedFrame& current;
    const TimedFrame* before;

    [[nodiscard]] Seconds elapsed() const { return Time(current.time - before->time); }
};

/// The runtime's virtual clock. It steps through the trace and keeps a short history of frames.
class Playhead {
public:
    /// Takes the trace and the quirks from environment variables.
    Playhead();

    [[nodiscard]] const Quirks& quirks() const { return quirks_; }

    void push(const trace::Frame& frame);
    /// Advances to the next frame and returns true. If there is none, advances by one period and returns
    /// false.
    bool advance();
    [[nodiscard]] bool has_shown_joints() const { return has_shown_joints_; }
    [[nodiscard]] bool has_ended() const { return has_ended_; }

    [[nodiscard]] XrTime now() const { return now_; }
    [[nodiscard]] XrDuration period() const { return period_; }
    [[nodiscard]] const TimedFrame& latest() const { return back(0); }
    /// The latest frame at or before `time`, or the oldest one kept.
    [[nodiscard]] FramePair at(XrTime time) const;

private:
    [[nodiscard]] const TimedFrame& back(std::size_t frames) const;
    void read_next();

    Quirks quirks_;
    PerHand<HandQuirks> hand_quirks_{HandQuirks(kLeft), HandQuirks(kRight)};
    bool has_shown_joints_ = false;
    std::optional<trace::Reader> reader_;
    bool has_ended_ = false;
    trace::Frame next_;
    bool has_next_ = false;
    std::vector<TimedFrame> history_;
    std::size_t shown_ = 0;
    XrTime epoch_;
    XrDuration period_;
    XrTime now_;
};

}  // namespace barehand::replay
