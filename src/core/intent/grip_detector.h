#pragma once

#include <optional>

#include "core/intent/adaptive_hysteresis.h"
#include "core/intent/detector_input.h"

namespace barehand {

/// Detects a grip, by adaptive hysteresis on the hand's closure.
class GripDetector {
public:
    void update(const DetectorInput& input, Decision& decision);

    /// Whether the hand is flat, or as open as it has ever been seen.
    [[nodiscard]] bool is_flat() const { return flat_; }

private:
    [[nodiscard]] HoldBack hold_back_for(bool detected, bool is_past_threshold, bool has_pending_jump) const;
    [[nodiscard]] float holding_closure_rad(const DetectorInput& input) const;

    AdaptiveHysteresis hysteresis_;
    FingerMask holding_;  // the fingers that have passed the on threshold during this grip
    std::optional<float> min_closure_rad_;
    bool flat_ = false;
};

}  // namespace barehand
