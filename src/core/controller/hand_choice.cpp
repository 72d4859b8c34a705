#include "core/controller/hand_choice.h"

namespace barehand {

float off_gaze_rad(const Scene& scene) {
    if (scene.intent.presence.is_lost()) {
        return kPi;
    }
    return scene.head ? angle_between(forward_of(scene.head->orientation),
                                      scene.hand.joints[kIndexProximal].pose.position - scene.head->position)
                      : 0;
}

void HandChoice::step(Seconds elapsed, const PerHand<Candidate>& hands) {
    const std::optional<Side> next = choose(elapsed, hands);
    if (next != chosen_) {
        wait_ = chosen_ ? Wait::kForRelease : Wait::kAtRest;
        outdone_for_ = Seconds(0);
        chosen_ = next;
    } else {
        wait_ = wait_ == Wait::kForRelease ? Wait::kAtRest : Wait::kNone;
    }
    chosen_is_pressing_ = chosen_ && hands[*chosen_].pressing;
}

std::optional<Side> HandChoice::choose(Seconds elapsed, const PerHand<Candidate>& hands) {
    // So that neither two hands side by side nor a glance makes the controller flit between them.
    constexpr float kClearlyNearerRad = from_degrees(3);
    constexpr Seconds kDwell = from_ms(300);
    if (!hands[kLeft].present || !hands[kRight].present) {
        outdone_for_ = Seconds(0);
        return hands[kLeft].present    ? std::optional(kLeft)
               : hands[kRight].present ? std::optional(kRight)
                                       : std::nullopt;
    }
    if (!chosen_) {
        return off_gaze_rad(hands[kLeft].scene) < off_gaze_rad(hands[kRight].scene) ? kLeft : kRight;
    }
    const Candidate& own = hands[*chosen_];
    const Candidate& rival = hands[other(*chosen_)];
    const bool is_outdone =
        !own.pressing && off_gaze_rad(rival.scene) + kClearlyNearerRad < off_gaze_rad(own.scene);
    outdone_for_ = is_outdone ? outdone_for_ + elapsed : Seconds(0);
    return (rival.pressing && !own.pressing) || outdone_for_ >= kDwell ? other(*chosen_) : *chosen_;
}

}  // namespace barehand
