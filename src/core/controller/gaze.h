#pragma once

#include <optional>

#include "core/controller/aim_hold.h"
#include "core/gesture/scene.h"

namespace barehand {

/// Filters the eye gaze by dispersion-based fixation detection. The output is the mean of the current
/// fixation, and is held through blinks. Without eye tracking it is the head's direction.
class GazeFilter {
public:
    /// The eyes move on to their next target at about the time that a pinch lands. With `fingers_closing`, a
    /// new fixation therefore needs a longer dwell.
    void step(Seconds elapsed, const std::optional<Pose>& head, const std::optional<Pose>& eyes,
              bool fingers_closing);
    /// The gaze ray, from the head. It is empty without a head pose.
    [[nodiscard]] const std::optional<Pose>& pose() const { return pose_; }

private:
    /// The running mean of consecutive gaze directions that lie close together.
    struct Fixation {
        Vec3 direction = Vec3::Zero();
        Seconds age{0};

        [[nodiscard]] bool includes(const Vec3& sample) const;
        void add(const Vec3& sample, Seconds elapsed);
    };

    void add_sample(const Vec3& sample, Seconds elapsed, bool fingers_closing);

    std::optional<Pose> pose_;
    Fixation current_;
    Fixation candidate_;  // the candidate that replaces the current fixation after the dwell
    Seconds untracked_for_{0};
};

/// Gaze-and-pinch pointing. The gaze chooses where a press lands. The hand's movement then drags the ray as
/// if the hand were held out along it, wherever the hand really is.
class GazeDrag {
public:
    UnheldPose step(const Scene& scene, const Pose& gaze, const Vec3& hand, bool pressed);

private:
    bool is_coming_to_rest(float speed_m_per_s, bool begins);

    std::optional<Pose> aimed_;
    // The ray and the hand's position at the press, moved with the body since then.
    Pose ray_;
    Vec3 hand_ = Vec3::Zero();
    /// The hand's lowest speed since the press. It is set only while the hand is still coming to rest.
    std::optional<float> min_speed_m_per_s_;
    bool was_pressed_ = false;
};

}  // namespace barehand
