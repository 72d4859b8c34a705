#pragma once

#include <optional>

#include "core/gesture/scene.h"
#include "core/hand/history.h"

namespace barehand {

struct ThrowParams {
    bool enabled = true;
    float min_speed_m_per_s = 1.5F;
    Seconds follow_through = from_ms(70);
    float gaze_share = 0.2F;  // how far a throw that was not seen whole is steered toward the gaze
};

/// A tracker sees a hand open only after the swing has peaked, and often loses it on the way. This keeps the
/// last second of movement, to tell what velocity was meant.
class ThrowEstimate {
public:
    void record(const Scene& scene, const Vec3& position);
    void clear() { samples_.clear(); }

    /// For a hand that began to open at `onset`. None if it was no throw.
    [[nodiscard]] std::optional<Vec3> velocity(const ThrowParams& params, const std::optional<Pose>& head,
                                               Time onset) const;
    /// Over the last few steps.
    [[nodiscard]] Vec3 fitted_velocity() const { return velocity_at(0); }
    /// If the latest step, at `present`, was a glitch or follows a blend: the velocity that the hand had
    /// without it.
    [[nodiscard]] std::optional<Vec3> velocity_without_glitch(const Vec3& present) const;

private:
    struct Sample {
        Time time{0};
        Vec3 travel = Vec3::Zero();  // the sum of the hand's own steps: where it is found again is no step
        bool tracked = false;
    };

    struct Peak {
        std::size_t age;
        Vec3 velocity;
    };

    [[nodiscard]] Vec3 velocity_at(std::size_t age) const;
    /// Of the samples up to that age.
    [[nodiscard]] Peak fastest(std::size_t oldest) const;
    [[nodiscard]] std::optional<Vec3> from_good_history(const ThrowParams& params, Time onset) const;
    /// That of the last sample before the gap.
    [[nodiscard]] std::optional<std::size_t> age_of_recent_loss() const;

    History<Sample, 144> samples_;
    Vec3 position_ = Vec3::Zero();
    Time returned_at_ = kLongAgo;
    Time blended_at_ = kLongAgo;
};

}  // namespace barehand
