#include "core/controller/controller_selector.h"

namespace barehand {

float angle_from_view_rad(const Scene& scene) {
    if (scene.intent.presence.is_lost()) {
        return kPi;
    }
    return scene.head ? angle_between(forward_of(scene.head->orientation),
                                      scene.hand.joints[kIndexProximal].pose.position - scene.head->position)
                      : 0;
}

void ControllerSelector::step(Seconds elapsed, const PerHand<Candidate>& hands) {
    const std::optional<Side> next = choose(elapsed, hands);
    if (next != chosen_) {
        wait_ = chosen_ ? Wait::kForRelease : Wait::kAtRest;
        rival_nearer_for_ = Seconds(0);
        chosen_ = next;
    } else {
        wait_ = wait_ == Wait::kForRelease ? Wait::kAtRest : Wait::kNone;
    }
    chosen_is_pressing_ = chosen_ && hands[*chosen_].pressing;
}

std::optional<Side> ControllerSelector::choose(Seconds elapsed, const PerHand<Candidate>& hands) {
    // Hysteresis and a dwell keep two hands side by side, or a glance, from flipping the selection.
    constexpr float kHysteresisRad = from_degrees(3);
    constexpr Seconds kDwell = from_ms(300);
    if (!hands[kLeft].present || !hands[kRight].present) {
        rival_nearer_for_ = Seconds(0);
        return hands[kLeft].present    ? std::optional(kLeft)
               : hands[kRight].present ? std::optional(kRight)
                                       : std::nullopt;
    }
    if (!chosen_) {
        return angle_from_view_rad(hands[kLeft].scene) < angle_from_view_rad(hands[kRight].scene) ? kLeft
                                                                                                  : kRight;
    }
    const Candidate& own = hands[*chosen_];
    const Candidate& rival = hands[other(*chosen_)];
    const bool is_rival_nearer =
        !own.pressing && angle_from_view_rad(rival.scene) + kHysteresisRad < angle_from_view_rad(own.scene);
    rival_nearer_for_ = is_rival_nearer ? rival_nearer_for_ + elapsed : Seconds(0);
    return (rival.pressing && !own.pressing) || rival_nearer_for_ >= kDwell ? other(*chosen_) : *chosen_;
}

}  // namespace barehand
