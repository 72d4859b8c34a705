#pragma once

#include <string>
#include <vector>

#include "score/core_replay.h"
#include "support/core.h"
#include "tools/simulator/story.h"

// Helpers for pointing tests, which play simulated motion through the core without the layer.
namespace barehand::test {

using TraceFrames = std::vector<trace::Frame>;

/// The pivot of the simulated head.
inline const Vec3 kNeck(0, 1.5F, 0.08F);

inline float seconds_of(const trace::Frame& frame) { return static_cast<float>(trace::to_seconds(frame.t)); }

/// The progress, from 0 to 1, of a smooth reach that starts at `from_s` and lasts `seconds`.
inline float gone(const trace::Frame& frame, float from_s, float seconds) {
    return sim::progress(std::max(0.0F, seconds_of(frame) - from_s), seconds, sim::Pace::kSmooth);
}

/// A rotation about a pivot.
inline Pose about(const Vec3& pivot, const Quat& turn) { return {turn, pivot - turn * pivot}; }

inline void move_hand(trace::Hand& hand, const Pose& motion) {
    for (Joint& joint : hand.joints) {
        joint.pose = motion * joint.pose;
    }
}

inline void move_person(trace::Frame& frame, const Pose& motion) {
    frame.head = motion * frame.head.value();
    for (trace::Hand& hand : frame.hands) {
        move_hand(hand, motion);
    }
}

inline void look_left(trace::Frame& frame, float degrees) {
    frame.head = about(kNeck, sim::yaw_pitch_roll(degrees)) * frame.head.value();
}

/// Plays frames through the pipeline, and keeps one hand's controller at each of them.
class PointingRun {
public:
    explicit PointingRun(const TraceFrames& frames, const std::string& config = "{}", Side side = kRight) {
        score::CoreReplay replay(params_of(config));
        for (const trace::Frame& frame : frames) {
            times_s_.push_back(trace::to_seconds(frame.t));
            controllers_.push_back(replay.step(frame).controllers[side]);
        }
    }

    [[nodiscard]] const VirtualController& at(double time_s) const {
        return controllers_.at(std::ranges::upper_bound(times_s_, time_s + 1e-6) - times_s_.begin() - 1);
    }
    [[nodiscard]] const Pose& aim(double time_s) const { return at(time_s).poses[kAimPose].pose; }
    [[nodiscard]] Vec3 ray(double time_s) const { return forward_of(aim(time_s).orientation); }
    [[nodiscard]] Vec3 grip(double time_s) const { return at(time_s).poses[kGripPose].pose.position; }
    [[nodiscard]] Vec2 stick(double time_s) const {
        return {at(time_s).channels[kStickX], at(time_s).channels[kStickY]};
    }
    [[nodiscard]] float ray_off_deg(double time_s, const Vec3& direction) const {
        return to_degrees(angle_between(ray(time_s), direction));
    }
    [[nodiscard]] float turn_deg(double from_s, double to_s) const { return ray_off_deg(to_s, ray(from_s)); }

    /// The first time from `from_s` on at which the trigger is in this state. It throws if there is none.
    [[nodiscard]] double when_trigger(bool down, double from_s = 0) const {
        std::size_t index = 0;
        while (times_s_.at(index) < from_s || (controllers_[index].channels[kTrigger] == 1) != down) {
            ++index;
        }
        return times_s_[index];
    }

    /// The maximum of `measure(time_s)` over the frames in the interval.
    template <typename Measure>
    [[nodiscard]] float worst(double from_s, double to_s, const Measure& measure) const {
        float most = 0;
        for (const double time_s : times_s_) {
            most = time_s >= from_s && time_s <= to_s ? std::max(most, measure(time_s)) : most;
        }
        return most;
    }

private:
    std::vector<double> times_s_;
    std::vector<VirtualController> controllers_;
};

}  // namespace barehand::test
