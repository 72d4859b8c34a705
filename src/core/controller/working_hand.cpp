#include "core/controller/working_hand.h"

#include <algorithm>

#include "core/controller/controller_selector.h"

namespace barehand {

void WorkingHand::step(Choice choice, Seconds elapsed, const PerHand<Candidate>& hands) {
    if (choice != Choice::kEither) {
        side_ =
            choice == Choice::kBoth ? std::nullopt : std::optional(choice == Choice::kLeft ? kLeft : kRight);
        lead_ = 0;
    } else if (side_) {
        update_lead(*side_, elapsed, hands);
    } else if (hands[kLeft].scene.hand.active != hands[kRight].scene.hand.active) {
        side_ = hands[kLeft].scene.hand.active ? kLeft : kRight;
    } else if (hands[kLeft].scene.hand.active) {
        side_ = angle_from_view_rad(hands[kLeft].scene) < angle_from_view_rad(hands[kRight].scene) ? kLeft
                                                                                                   : kRight;
    }
}

void WorkingHand::update_lead(Side working, Seconds elapsed, const PerHand<Candidate>& hands) {
    // The lead is capped, so a few presses correct a wrong choice however long it has lasted.
    constexpr float kMaxLead = 5;
    constexpr Seconds kTimeAloneWorthOnePress{2};
    constexpr Seconds kMinTrackedTime{1};
    const Candidate& own = hands[working];
    const Candidate& rival = hands[other(working)];
    const Presence& rival_presence = rival.scene.intent.presence;
    const bool has_own = own.scene.hand.active || own.holds_controller;
    const bool has_rival =
        rival_presence.is_steady() && rival.scene.now - rival_presence.found_at >= kMinTrackedTime;

    if (own.began_press) {
        lead_ = std::min(lead_ + 1, kMaxLead);
    } else if (has_rival && rival.began_press) {
        lead_ -= 1;
    } else if (has_rival && !has_own) {
        lead_ -= elapsed / kTimeAloneWorthOnePress;
    } else if (own.scene.intent.presence.is_steady() && !has_rival && lead_ < 1) {
        // Merely being tracked is weak evidence, so it earns a lead of one press at most.
        lead_ = std::min(lead_ + elapsed / kTimeAloneWorthOnePress, 1.0F);
    }
    if (lead_ < 0) {
        side_ = other(working);
        lead_ = 0;
    }
}

}  // namespace barehand
