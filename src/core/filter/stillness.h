#pragma once

#include "core/filter/filter_params.h"
#include "core/filter/parts.h"

namespace barehand {

/// The stillness stage: a soft dead zone, which opens as a part picks up speed and learns a steady creep. A
/// headset's error at rest is a slow wander, which no low-pass filter can tell from motion by its frequency.
class Stillness {
public:
    /// Starts again from this estimate, at rest. What was learnt of the tracker's noise is kept.
    void restart(const Bones& estimate);
    void update(const FilterParams& params, const Tuning& tuning, const Bones& estimate, Seconds elapsed);

    [[nodiscard]] const Bones& held() const { return held_; }
    /// Each value's change in a second, over the last update.
    [[nodiscard]] const Bones& estimate_rates() const { return rates_; }
    /// From 0 at rest to 1 in motion.
    [[nodiscard]] float openness(std::size_t part) const { return zones_[part].openness; }

private:
    struct Zone {
        float widening = 1;  // for a noisy tracker
        float openness = 0;
    };

    template <int Size>
    void measure_motion(const Part<Size>& part, const Bones& estimate, float dt, float scale);
    template <int Size>
    void hold_softly(const Part<Size>& part, float dt, float scale);
    void learn_creep(float gain_per_s2, float dt);

    Bones estimate_;
    Bones rates_;
    Bones mean_rates_;
    Signal<4> creep_rate_ = Signal<4>::Zero();  // of the wrist's position
    Bones held_;
    /// The wrist's slot before the user's own radius holds it further.
    Signal<Bones::kSlotSize> soft_wrist_ = Signal<Bones::kSlotSize>::Zero();
    PerPart<Zone> zones_;
};

}  // namespace barehand
