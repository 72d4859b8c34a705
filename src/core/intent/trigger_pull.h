#pragma once

#include <optional>

#include "core/intent/evidence.h"
#include "core/intent/stroke.h"

namespace barehand {

/// Follows the index of a gripping hand, and decides whether it pulls a trigger. The index must first be held
/// out, so that closing a fist never fires.
class TriggerPull {
public:
    void update(const Evidence& evidence, bool gripping, bool pinching, Decision& decision);

    [[nodiscard]] bool is_armed() const { return armed_; }
    /// Whether the index has been folded into the present grip without being held out since.
    [[nodiscard]] bool was_folded() const { return folded_ && !armed_; }
    /// How long the index must stay out before it is believed to be held out.
    [[nodiscard]] Seconds proof_time() const;

private:
    void watch_index(const Evidence& evidence, bool pinching);
    [[nodiscard]] HoldBack hold_back_for(const Evidence& evidence, bool pinching, bool was_made) const;

    Stroke stroke_;
    bool armed_ = false;
    bool folded_ = false;
    bool may_be_misread_ = false;
    std::optional<Time> gripped_at_;
    Time out_since_ = kLongAgo;
    float out_bend_rad_ = 0;  // the least since then
};

/// Whether the index stands apart from the closed fingers, and is not about to join them.
bool index_is_clear_of_grip(const Evidence& evidence);

}  // namespace barehand
