#pragma once

#include "core/filter/filter_params.h"
#include "core/filter/parts.h"

namespace barehand {

/// The stillness stage: a soft dead zone around the smoothed estimate, for each part. A headset's error at
/// rest is a slow wander, which a low-pass filter cannot separate from motion by frequency. The zone opens as
/// the part gains speed, and widens for a noisy tracker. An integral term removes the lag of a slow, steady
/// drift of the wrist. docs/design/filter.md has the equations.
class Stillness {
public:
    /// Starts again from this estimate, at rest. The zones keep their adaptation to the tracker's noise.
    void restart(const Bones& estimate);
    void update(const FilterParams& params, const Tuning& tuning, const Bones& estimate, Seconds elapsed);

    [[nodiscard]] const Bones& output() const { return output_; }
    /// The estimate's finite difference over the last update, per second.
    [[nodiscard]] const Bones& estimate_rates() const { return rates_; }
    /// How far the part's dead zone is open, from 0 at rest to 1 in motion.
    [[nodiscard]] float openness(std::size_t part) const { return zones_[part].openness; }

private:
    struct Zone {
        float noise_scale = 1;  // scales the radius and the opening speed for a noisy tracker
        float openness = 0;
    };

    template <int Size>
    void measure_motion(const Part<Size>& part, const Bones& estimate, float dt, float strength_scale);
    template <int Size>
    void apply_soft_dead_zone(const Part<Size>& part, float dt, float strength_scale);
    void integrate_creep(float gain_per_s2, float dt);

    Bones estimate_;
    Bones rates_;
    Bones mean_rates_;                          // low-passed
    Signal<4> creep_rate_ = Signal<4>::Zero();  // the integral term, for the wrist's position only
    Bones output_;
    /// The wrist's slot after the soft dead zone, and before the user's hard one.
    Signal<Bones::kSlotSize> soft_wrist_ = Signal<Bones::kSlotSize>::Zero();
    PerPart<Zone> zones_;
};

}  // namespace barehand
