#pragma once

#include <algorithm>

#include "filter/bones.h"
#include "filter/pace.h"
#include "filter/tuning.h"

namespace barehand {

/// Noise that wanders slowly hardly shows between neighbouring samples. It does show in how far they stray
/// from a long average, at times when that is too little to be motion.
template <int Size>
class WanderMeter {
public:
    using Value = Signal<Size>;

    void update(const Value& stray, float quick_variance, const Pace& pace) {
        constexpr float kCap = 2;
        const float size = std::min(stray.squaredNorm() / quick_variance, kCap * kMostWander);
        recent_size_ += pace.dt / (pace.dt + kStrayMemoryS) * (size - recent_size_);
        if (recent_size_ < kMostWander && size < kCap * kMostWander) {
            // A lasting lead to one side is creep, and does not count.
            const Value swing = stray - lead_;
            lead_ += pace.dt / (pace.dt + kLeadMemoryS) * swing;
            const float seen = std::min(swing.squaredNorm() / quick_variance, kCap * kMostWander);
            factor_ += pace.dt / kWanderMemoryS * (seen - factor_);
        }
    }

    /// The whole variance, in units of the quick one.
    [[nodiscard]] float factor() const { return std::max(factor_, kLeastWander); }

private:
    Value lead_ = Value::Zero();
    float recent_size_ = 1;
    float factor_ = kFirstWander;
};

}  // namespace barehand
