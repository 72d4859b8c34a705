#include "core/source/arbiter.h"

#include <utility>

namespace barehand {

void Arbiter::update(const SourceParams& params, Time now, const ArbiterInput& hand, const Device& device) {
    // A change of interaction profile means that this is a different device.
    if (device.active && std::exchange(profile_id_, device.profile_id) != device.profile_id) {
        observer_.forget_device();
        role_ = Role::kNone;
    }
    const Facts facts = observer_.observe(params, now, hand, device);
    role_ = next_role(role_, facts);
    if (role_ == Role::kHeld || role_ == Role::kPresumedHeld) {
        source_ = Source::kController;
    } else if (role_ != Role::kNone || (facts & fact::kSeen) != 0) {
        source_ = Source::kHand;
    } else if (source_ == Source::kController) {
        source_ = Source::kNone;  // a bare hand stays the source while it is untracked
    }
}

}  // namespace barehand
