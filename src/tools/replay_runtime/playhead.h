#pragma once

#include <openxr/openxr.h>

#include <optional>
#include <vector>

#include "tools/replay_runtime/disguises.h"
#include "trace/reader.h"

namespace barehand::replay {

struct Moment {
    XrTime time = 0;
    trace::Frame frame;
    std::optional<Pose> local_origin;  // empty until a recentre
};

/// What holds at some time, and the frame before it, which gives velocities.
struct Instant {
    const Moment& moment;
    const Moment* before;

    [[nodiscard]] Seconds elapsed() const { return Time(moment.time - before->time); }
};

/// The virtual clock, and the frames that it has passed.
class Playhead {
public:
    /// Takes its trace and habits from the environment.
    Playhead();

    [[nodiscard]] const Habits& habits() const { return habits_; }

    void push(const trace::Frame& frame);
    /// Moves on to the next frame, or by one period if there is none. True if there was one.
    bool advance();
    [[nodiscard]] bool has_shown_joints() const { return has_shown_joints_; }
    [[nodiscard]] bool has_ended() const { return has_ended_; }

    [[nodiscard]] XrTime now() const { return now_; }
    [[nodiscard]] XrDuration period() const { return period_; }
    [[nodiscard]] const Moment& latest() const { return back(0); }
    /// The latest frame at or before `time`, or the oldest one kept.
    [[nodiscard]] Instant at(XrTime time) const;

private:
    [[nodiscard]] const Moment& back(std::size_t frames) const;
    void read_next();

    Habits habits_;
    PerHand<Disguise> disguises_{Disguise(kLeft), Disguise(kRight)};
    bool has_shown_joints_ = false;
    std::optional<trace::Reader> reader_;
    bool has_ended_ = false;
    trace::Frame next_;
    bool has_next_ = false;
    std::vector<Moment> history_;
    std::size_t shown_ = 0;
    XrTime epoch_;
    XrDuration period_;
    XrTime now_;
};

}  // namespace barehand::replay
