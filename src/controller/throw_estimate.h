#pragma once

#include <optional>

#include "hand/history.h"
#include "hand/pose.h"
#include "intent/presence.h"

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
    void record(Time now, const Presence& presence, const Vec3& position);
    void clear() { samples_.clear(); }

    /// For a hand that began to open at `onset`. None if it was no throw.
    [[nodiscard]] std::optional<Vec3> velocity(const ThrowParams& params, const std::optional<Pose>& head,
                                               Time onset) const;
    /// If the latest step, at `present`, was a glitch or a blend: the velocity that the hand had without it.
    [[nodiscard]] std::optional<Vec3> velocity_without_glitch(const Vec3& present) const;

private:
    struct Sample {
        Time time{0};
        Vec3 position = Vec3::Zero();
        bool tracked = false;
        bool recovering = false;  // it moves with the blend back from a gap
    };

    struct Gap {
        std::size_t lost_age;      // the last sample before it
        std::size_t returned_age;  // the first after it
    };

    struct Peak {
        std::size_t age;
        Vec3 velocity;
    };

    [[nodiscard]] Vec3 velocity_at(std::size_t age) const;
    /// Of the samples up to that age, leaving out those that are recovering.
    [[nodiscard]] std::optional<Peak> fastest(std::size_t oldest) const;
    [[nodiscard]] std::optional<Vec3> from_good_history(const ThrowParams& params, Time onset) const;
    [[nodiscard]] std::optional<Gap> recent_gap() const;
    [[nodiscard]] Vec3 from_displacement(const Gap& gap) const;

    History<Sample, 144> samples_;
    Time returned_at_ = kLongAgo;
};

}  // namespace barehand
