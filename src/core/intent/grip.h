#pragma once

#include <optional>

#include "core/intent/evidence.h"
#include "core/intent/stroke.h"

namespace barehand {

/// Decides whether the hand grips.
class Grip {
public:
    void update(const Evidence& evidence, Decision& decision);

    /// Whether the hand is flat, or as open as it has ever been seen.
    [[nodiscard]] bool is_flat() const { return flat_; }

private:
    [[nodiscard]] HoldBack hold_back_for(bool made, bool is_past, bool in_doubt) const;
    [[nodiscard]] float holding_closure_rad(const Evidence& evidence) const;

    Stroke stroke_;
    FingerMask holding_;  // the fingers that have taken part in this grip
    std::optional<float> most_open_rad_;
    bool flat_ = false;
};

}  // namespace barehand
