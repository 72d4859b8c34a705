#include "action/handover.h"

namespace barehand {

bool Handover::continues(const Wish& wish) const {
    return wish.is_active() && shown_active_ && wish.profile() == shown_profile_;
}

const Route& Handover::next(const Wish& wish, bool holding) {
    const bool emulating = wish.emulate != nullptr;
    const bool continuous = continues(wish);
    const bool ours_to_release = (emulating || route_.profile != nullptr) && shown_profile_ != nullptr;

    if (!continuous && ours_to_release && shown_active_ && holding && !route_.at_rest) {
        route_ = {shown_profile_, true, true};
        return route_;
    }
    route_ = {wish.emulate, emulating && wish.hand_present, emulating && !continuous};
    shown_profile_ = wish.profile();
    shown_active_ = wish.is_active();
    return route_;
}

void Handover::suspend() {
    route_.present = false;
    shown_active_ = false;
}

}  // namespace barehand
