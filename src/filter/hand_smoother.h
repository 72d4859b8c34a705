#pragma once

#include <array>

#include "filter/bones.h"
#include "filter/coasting.h"
#include "filter/finger_channel.h"
#include "filter/pace.h"
#include "filter/params.h"
#include "filter/wrist_channel.h"

namespace barehand {

/// The smoothing and stillness stages, for a whole hand. Each part moves or rests by itself, so a pinch does
/// not shake the wrist; a finger's joints move together, and pool their evidence.
class HandSmoother {
public:
    /// Starts again from this sample, at rest.
    void restart(const Bones& sample);
    void update(const FilterParams& params, const Bones& sample, Seconds elapsed);

    [[nodiscard]] const Bones& bones() const { return bones_; }
    [[nodiscard]] Trend trend() const;
    /// The same, with the wrist going on as it did over the last update. For a tracker that is slow, but
    /// steady at that period, this keeps up with a swing better than the motion model does.
    [[nodiscard]] Trend trend_between_samples(Seconds period) const;

private:
    template <class Self, class Visit>
    static void each_finger_channel(Self& self, Visit visit);

    WristChannel<4> wrist_orientation_;
    WristChannel<3> wrist_position_;
    FingerChannel<Bones::kPalmSize> palm_;
    std::array<FingerChannel<Bones::kFingerSize>, kFingerCount> fingers_;
    Pace pace_;
    Bones bones_;
    Signal<Bones::kSlotSize> wrist_step_ = Signal<Bones::kSlotSize>::Zero();
};

}  // namespace barehand
