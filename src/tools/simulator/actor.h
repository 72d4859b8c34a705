#pragma once

#include <algorithm>
#include <functional>
#include <limits>
#include <string>
#include <vector>

#include "tools/simulator/shapes.h"
#include "trace/trace_frame.h"

// Scripted motion for a simulated head and hands. Times are in seconds, and positions are in metres in the
// world frame.
namespace barehand::sim {

inline constexpr double kForever = std::numeric_limits<double>::infinity();

enum class Pace {
    kSmooth,  // A minimum-jerk profile, which starts and ends at rest like a human reach.
    kSteady,
};

/// How much of a movement is complete, from 0 to 1.
float progress(double elapsed_s, double duration_s, Pace pace);

/// An animated value. A change that starts before the previous one has ended continues from the value at that
/// time.
template <typename Value>
class Track {
public:
    explicit Track(const Value& first) : changes_{{-kForever, 0, Pace::kSteady, first, first}} {}

    void change(double start_s, double duration_s, const Value& to, Pace pace) {
        const Change added{start_s, duration_s, pace, at(start_s), to};
        changes_.insert(first_after(start_s), added);
    }

    [[nodiscard]] Value at(double time_s) const {
        const Change& last = *std::prev(first_after(time_s));
        const float share = progress(time_s - last.start_s, last.duration_s, last.pace);
        if constexpr (std::is_same_v<Value, Quat>) {
            return last.from.slerp(share, last.to).normalized();
        } else {
            return last.from + share * (last.to - last.from);
        }
    }

private:
    struct Change {
        double start_s;
        double duration_s;
        Pace pace;
        Value from;
        Value to;
    };

    [[nodiscard]] auto first_after(double time_s) const {
        return std::partition_point(changes_.begin(), changes_.end(),
                                    [&](const Change& change) { return change.start_s <= time_s; });
    }

    std::vector<Change> changes_;
};

/// A scripted body part. Each actor has its own clock: a step starts at the clock's time, and advances it by
/// the step's duration.
template <typename Self>
class Actor {
public:
    Self& hold(double seconds) { return step(seconds); }
    /// Sets the clock, to line up with another actor.
    Self& at(double time_s) {
        now_s_ = time_s;
        return step(0);
    }
    /// Makes the next step start together with the previous one.
    Self& meanwhile() {
        resume_s_ = now_s_;
        now_s_ = step_start_s_;
        return static_cast<Self&>(*this);
    }
    Self& move_to(const Vec3& place, double seconds = 0, Pace pace = Pace::kSmooth) {
        position_.change(now_s_, seconds, place, pace);
        return step(seconds);
    }
    Self& move_by(const Vec3& offset, double seconds = 0, Pace pace = Pace::kSmooth) {
        return move_to(position_.at(now_s_) + offset, seconds, pace);
    }
    /// Takes an orientation of the right hand. A left hand mirrors it, so that palm_inward() and the like
    /// suit both hands.
    Self& turn_to(const Quat& orientation, double seconds = 0, Pace pace = Pace::kSmooth) {
        orientation_.change(now_s_, seconds, for_side({orientation}, side_).orientation, pace);
        return step(seconds);
    }
    /// Rotates about the world's axes, without mirroring. The rotation must be less than 180°.
    Self& turn_by(const Quat& turn, double seconds = 0, Pace pace = Pace::kSmooth) {
        orientation_.change(now_s_, seconds, turn * orientation_.at(now_s_), pace);
        return step(seconds);
    }

    [[nodiscard]] double now() const { return now_s_; }
    [[nodiscard]] double end() const { return end_s_; }
    [[nodiscard]] bool has_steps() const { return has_steps_; }
    [[nodiscard]] Side side() const { return side_; }
    /// The true pose, without noise. For a hand it is the wrist's pose.
    [[nodiscard]] Pose pose_at(double time_s) const {
        return {orientation_.at(time_s), position_.at(time_s)};
    }

protected:
    Actor(const Pose& first, Side side)
        : side_(side), position_(first.position), orientation_(first.orientation) {}

    Self& step(double seconds) {
        step_start_s_ = now_s_;
        now_s_ = std::max(now_s_ + seconds, resume_s_);
        resume_s_ = 0;
        end_s_ = std::max(end_s_, now_s_);
        has_steps_ = true;
        return static_cast<Self&>(*this);
    }

private:
    Side side_;
    Track<Vec3> position_;
    Track<Quat> orientation_;
    double now_s_ = 0;
    double step_start_s_ = 0;
    double resume_s_ = 0;
    double end_s_ = 0;
    bool has_steps_ = false;
};

/// A head that starts 1.6 m above the origin, looking along -z.
class HeadActor : public Actor<HeadActor> {
public:
    HeadActor() : Actor({Quat::Identity(), Vec3(0, 1.6F, 0)}, kRight) {}
};

/// A hand that starts relaxed, in front of the chest, in the at_ease() orientation. A hand with no steps is
/// never tracked, and one whose steps are over keeps its last pose.
class HandActor : public Actor<HandActor> {
public:
    using Edit = std::function<void(trace::Hand&)>;

    HandActor(Side side, float scale);

    HandActor& shape(const Shape& target, double seconds = 0, Pace pace = Pace::kSmooth);
    /// Moves the hand so that `joint` ends at `place`.
    HandActor& reach(JointId joint, const Vec3& place, double seconds = 0);

    /// The tracker loses the hand. Combine this with meanwhile() to move the hand while it is lost.
    HandActor& lose(double seconds);
    /// The hand stays active without being tracked.
    HandActor& untracked(double seconds);
    /// Alters the samples of the next `seconds`.
    HandActor& edit(double seconds, Edit change);
    /// Alters every sample from now on, and takes no time.
    HandActor& from_now(Edit change);
    HandActor& label(const std::string& text);

    // These script a real controller, and take no time. It follows the hand while held. Once put down, it
    // lies still and stays switched on.
    HandActor& pick_up(std::string_view profile = trace::kTouchProfile);
    HandActor& press(const std::string& input, float value = 1);
    HandActor& release(const std::string& input) { return press(input, 0); }
    HandActor& put_down();
    HandActor& switch_off();

    /// The true joints, without noise.
    [[nodiscard]] Joints joints_at(double time_s) const;
    [[nodiscard]] Vec3 place_of(JointId joint) const { return joints_at(now())[joint].pose.position; }
    [[nodiscard]] Shape shape_at(double time_s) const { return shape_.at(time_s); }
    void apply_edits(double time_s, trace::Hand& hand) const;

private:
    struct TimedEdit {
        double from_s;
        double to_s;
        Edit change;
    };

    float scale_;
    Track<Shape> shape_;
    std::vector<TimedEdit> edits_;
};

}  // namespace barehand::sim
