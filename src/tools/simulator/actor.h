#pragma once

#include <algorithm>
#include <functional>
#include <limits>
#include <string>
#include <vector>

#include "tools/simulator/shapes.h"
#include "trace/trace_frame.h"

// Scripts for a head and hands. Times are seconds; places are metres in the world.
namespace barehand::sim {

inline constexpr double kForever = std::numeric_limits<double>::infinity();

enum class Pace {
    kSmooth,  // starts and ends at rest, with the least jerk, as a reach does
    kSteady,
};

float progress(double elapsed_s, double duration_s, Pace pace);

/// A value over time. A change that starts before the last has ended takes over from where that one got to.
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

/// Each actor has its own clock. A step starts where the clock stands and moves it on by its duration.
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
    /// A left hand takes the mirror image, so that palm_inward() and the like suit both.
    Self& turn_to(const Quat& orientation, double seconds = 0, Pace pace = Pace::kSmooth) {
        orientation_.change(now_s_, seconds, for_side({orientation}, side_).orientation, pace);
        return step(seconds);
    }
    /// About the world's axes, unmirrored, and by less than half a turn.
    Self& turn_by(const Quat& turn, double seconds = 0, Pace pace = Pace::kSmooth) {
        orientation_.change(now_s_, seconds, turn * orientation_.at(now_s_), pace);
        return step(seconds);
    }

    [[nodiscard]] double now() const { return now_s_; }
    [[nodiscard]] double end() const { return end_s_; }
    [[nodiscard]] bool has_steps() const { return has_steps_; }
    [[nodiscard]] Side side() const { return side_; }
    /// Without noise. A hand's is its wrist's.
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

/// Starts 1.6 m above the origin, looking along -z.
class HeadActor : public Actor<HeadActor> {
public:
    HeadActor() : Actor({Quat::Identity(), Vec3(0, 1.6F, 0)}, kRight) {}
};

/// Starts relaxed and at ease, in front of the chest. A hand with no steps is absent; one whose steps are
/// over stays as it is.
class HandActor : public Actor<HandActor> {
public:
    using Edit = std::function<void(trace::Hand&)>;

    HandActor(Side side, float scale);

    HandActor& shape(const Shape& target, double seconds = 0, Pace pace = Pace::kSmooth);
    /// Moves the hand so that `joint` ends at `place`.
    HandActor& reach(JointId joint, const Vec3& place, double seconds = 0);

    /// The tracker loses the hand. With meanwhile(), it can move unseen.
    HandActor& lose(double seconds);
    /// The hand stays active without being tracked.
    HandActor& untracked(double seconds);
    /// Alters the samples of the next `seconds`.
    HandActor& edit(double seconds, Edit change);
    /// Alters every sample from now on, and takes no time.
    HandActor& from_now(Edit change);
    HandActor& label(const std::string& text);

    // A real controller; none of these takes time. It follows the hand while held, and then lies, still on,
    // where it was put down.
    HandActor& pick_up(std::string_view profile = trace::kTouchProfile);
    HandActor& press(const std::string& input, float value = 1);
    HandActor& release(const std::string& input) { return press(input, 0); }
    HandActor& put_down();
    HandActor& switch_off();

    /// Without noise.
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
