#pragma once

#include <optional>

#include "core/gesture/scene.h"
#include "core/hand/history.h"

namespace barehand {

struct ThrowParams {
    bool enabled = true;
    float min_speed_m_per_s = 1.5F;
    Seconds follow_through = from_ms(70);
    float gaze_weight = 0.2F;  // how far a partly tracked throw is steered toward the head's direction
};

/// Estimates the intended velocity of a throw from about the last second of movement. A tracker sees the hand
/// open only after the swing has peaked, and often loses it on the way, so the velocity at the release is too
/// low.
class ThrowEstimate {
public:
    void record(const Scene& scene, const Vec3& position);
    void clear() { samples_.clear(); }

    /// The throw's velocity, for a hand that began to open at `onset`, or nothing if it was not a throw.
    [[nodiscard]] std::optional<Vec3> velocity(const ThrowParams& params, const std::optional<Pose>& head,
                                               Time onset) const;
    /// The least-squares velocity over the last few steps.
    [[nodiscard]] Vec3 fitted_velocity() const { return velocity_at(0); }
    /// If the hand's `present` velocity is a glitch, or a recovery blend has just moved the hand, returns the
    /// velocity without that. Otherwise returns nothing.
    [[nodiscard]] std::optional<Vec3> velocity_without_glitch(const Vec3& present) const;

private:
    struct Sample {
        Time time{0};
        /// The integral of the hand's own movement. It excludes the correction when tracking returns.
        Vec3 travel = Vec3::Zero();
        bool tracked = false;
    };

    struct Peak {
        std::size_t age;
        Vec3 velocity;
    };

    [[nodiscard]] Vec3 velocity_at(std::size_t age) const;
    /// The peak velocity among the samples that are no older than `oldest`.
    [[nodiscard]] Peak fastest(std::size_t oldest) const;
    [[nodiscard]] std::optional<Vec3> tracked_peak_velocity(const ThrowParams& params, Time onset) const;
    /// The age of the last tracked sample before a recent dropout, if there was one.
    [[nodiscard]] std::optional<std::size_t> age_of_recent_loss() const;

    History<Sample, 144> samples_;
    Vec3 position_ = Vec3::Zero();
    Time returned_at_ = kLongAgo;
    Time blended_at_ = kLongAgo;
};

}  // namespace barehand
