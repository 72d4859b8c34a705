#pragma once

#include <optional>

#include "core/controller/aim_hold.h"
#include "core/gesture/scene.h"

namespace barehand {

/// Where the user looks: the mean of the eyes' present fixation, kept through blinks, or else the head.
class Gaze {
public:
    /// Eyes move on to the next thing about when a pinch lands, so with `fingers_closing` they are followed
    /// later.
    void step(Seconds elapsed, const std::optional<Pose>& head, const std::optional<Pose>& eyes,
              bool fingers_closing);
    /// None without a head pose.
    [[nodiscard]] const std::optional<Pose>& pose() const { return pose_; }

private:
    /// Samples that lie close together.
    struct Fixation {
        Vec3 direction = Vec3::Zero();
        Seconds age{0};

        [[nodiscard]] bool includes(const Vec3& sample) const;
        void add(const Vec3& sample, Seconds elapsed);
    };

    void follow(const Vec3& sample, Seconds elapsed, bool fingers_closing);

    std::optional<Pose> pose_;
    Fixation present_;
    Fixation next_;
    Seconds unseen_for_{0};
};

/// The gaze chooses where a press lands, and the hand then drags from there as if it were held out along
/// the ray, wherever it really is.
class GazeDrag {
public:
    FreePose step(const Scene& scene, const Pose& gaze, const Vec3& hand, bool pressed);

private:
    bool is_arriving(float speed_m_per_s, bool begins);

    std::optional<Pose> aimed_;
    // As they were at the press, and carried with the body since.
    Pose ray_;
    Vec3 hand_ = Vec3::Zero();
    std::optional<float> arriving_m_per_s_;  // the least speed since the press, while the hand comes to rest
    bool was_pressed_ = false;
};

}  // namespace barehand
