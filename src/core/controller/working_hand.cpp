#include "core/controller/working_hand.h"

#include <algorithm>

#include "core/controller/hand_choice.h"

namespace barehand {

void WorkingHand::step(Choice choice, Seconds elapsed, const PerHand<Candidate>& hands) {
    if (choice != Choice::kEither) {
        side_ =
            choice == Choice::kBoth ? std::nullopt : std::optional(choice == Choice::kLeft ? kLeft : kRight);
        lead_ = 0;
    } else if (side_) {
        weigh(*side_, elapsed, hands);
    } else if (hands[kLeft].scene.hand.active != hands[kRight].scene.hand.active) {
        side_ = hands[kLeft].scene.hand.active ? kLeft : kRight;
    } else if (hands[kLeft].scene.hand.active) {
        side_ = off_gaze_rad(hands[kLeft].scene) < off_gaze_rad(hands[kRight].scene) ? kLeft : kRight;
    }
}

void WorkingHand::weigh(Side working, Seconds elapsed, const PerHand<Candidate>& hands) {
    // A wrong choice is mended within a few presses, however long it has stood.
    constexpr float kLargestLead = 5;
    constexpr Seconds kAlonePerPress{2};
    constexpr Seconds kGlimpse{1};
    const Candidate& own = hands[working];
    const Candidate& rival = hands[other(working)];
    const Presence& seen = rival.scene.intent.presence;
    const bool has_own = own.scene.hand.active || own.holds_controller;
    const bool has_rival = seen.is_steady() && rival.scene.now - seen.found_at >= kGlimpse;

    if (own.began_press) {
        lead_ = std::min(lead_ + 1, kLargestLead);
    } else if (has_rival && rival.began_press) {
        lead_ -= 1;
    } else if (has_rival && !has_own) {
        lead_ -= elapsed / kAlonePerPress;
    } else if (own.scene.intent.presence.is_steady() && !has_rival && lead_ < 1) {
        // Being seen proves little, so it is worth one press at most.
        lead_ = std::min(lead_ + elapsed / kAlonePerPress, 1.0F);
    }
    if (lead_ < 0) {
        side_ = other(working);
        lead_ = 0;
    }
}

}  // namespace barehand
