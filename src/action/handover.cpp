#include "action/handover.h"

namespace barehand {

bool Handover::continues(const RouteRequest& request) const {
    return request.is_active() && shown_active_ && request.profile() == shown_profile_;
}

const Route& Handover::next(const RouteRequest& request, bool any_pressed) {
    const bool emulating = request.emulate != nullptr;
    const bool continuous = continues(request);
    const bool layer_must_release = (emulating || route_.profile != nullptr) && shown_profile_ != nullptr;

    if (!continuous && layer_must_release && shown_active_ && any_pressed && !route_.at_rest) {
        route_ = {shown_profile_, true, true};
        return route_;
    }
    route_ = {request.emulate, emulating && request.hand_present, emulating && !continuous};
    shown_profile_ = request.profile();
    shown_active_ = request.is_active();
    return route_;
}

void Handover::suspend() {
    route_.present = false;
    shown_active_ = false;
}

}  // namespace barehand
