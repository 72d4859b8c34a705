#include "action/handover.h"

namespace barehand {

const Route& Handover::next(const Wish& wish, bool holding) {
    const bool emulating = wish.emulate != nullptr;
    const Profile* profile = emulating ? wish.emulate : wish.runtime_profile;
    const bool active = emulating ? wish.hand_present : wish.device_active;
    const bool continuous = active && shown_active_ && profile == shown_profile_;
    const bool ours_to_release = (emulating || route_.profile != nullptr) && shown_profile_ != nullptr;

    if (!continuous && ours_to_release && shown_active_ && holding && !route_.at_rest) {
        route_ = {shown_profile_, true, true};
        return route_;
    }
    route_ = {wish.emulate, emulating && active, emulating && !continuous};
    shown_profile_ = profile;
    shown_active_ = active;
    return route_;
}

void Handover::suspend() {
    route_.present = false;
    shown_active_ = false;
}

}  // namespace barehand
