#pragma once

#include <optional>

#include "core/intent/adaptive_hysteresis.h"
#include "core/intent/detector_input.h"

namespace barehand {

/// Detects a trigger pull by the index of a gripping hand, by adaptive hysteresis on its bend. The index must
/// first stay extended to arm the detector, so that closing a fist never fires.
class TriggerPullDetector {
public:
    void update(const DetectorInput& input, bool gripping, bool pinching, Decision& decision);

    [[nodiscard]] bool is_armed() const { return armed_; }
    /// Whether the index has been folded into the present grip, and has not armed the detector since.
    [[nodiscard]] bool was_folded() const { return folded_ && !armed_; }
    /// How long the index must stay extended to arm the detector.
    [[nodiscard]] Seconds arming_time() const;

private:
    void update_arming(const DetectorInput& input, bool pinching);
    [[nodiscard]] HoldBack hold_back_for(const DetectorInput& input, bool pinching, bool was_detected) const;

    AdaptiveHysteresis hysteresis_;
    bool armed_ = false;
    bool folded_ = false;
    bool may_be_misread_ = false;  // an extended index may be a tracking error
    std::optional<Time> gripped_at_;
    Time extended_since_ = kLongAgo;
    float extended_bend_rad_ = 0;  // the least bend since then
};

/// Whether the index stands apart from the closed fingers, and is not about to join them.
bool index_is_clear_of_grip(const DetectorInput& input);

}  // namespace barehand
