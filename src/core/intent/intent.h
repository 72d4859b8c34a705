#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "core/hand/skeleton.h"
#include "core/intent/presence.h"

// What the intent stage publishes for one hand at each step.
namespace barehand {

/// Unscoped, so that it indexes arrays.
enum IntentId : std::size_t { kIndexPinch, kMiddlePinch, kRingPinch, kLittlePinch, kGrip, kTriggerPull };
inline constexpr std::size_t kIntentCount = 6;
inline constexpr std::array kPinchingFingers{kIndex, kMiddle, kRing, kLittle};

constexpr IntentId pinch_of(Finger finger) { return IntentId{finger - kIndex}; }
constexpr bool is_pinch(IntentId id) { return id <= kLittlePinch; }

/// The reason why a pinch, grip or trigger pull is not passed on as a press.
enum class HoldBack : std::uint8_t {
    kNone,
    kNotClosed,      // it is short of its threshold
    kNotReopened,    // it is past its threshold, but did not open far enough beforehand
    kTrackerJump,    // the sample jumped as fingers cannot, and the jump is not confirmed yet
    kTooBrief,       // the contact has not yet outlasted its debounce time
    kJustFound,      // the hand has not been tracked for long enough
    kMasked,         // the user has masked this finger
    kAnotherFinger,  // the thumb is not on this finger alone
    kClosingFist,    // the contact is part of a fist
    kLeavingFist,    // the finger has only just come out of a fist
    kNoGrip,         // a trigger is pulled only by a gripping hand
    kNotArmed,       // the index has not been extended first
    kPinching,       // the index is bent to reach the thumb
    kHeldOver,       // it was already closed when the hand was found
    kPalmToFace,     // the headset uses this pinch for its own menu
};

/// The output of one detector: a pinch, the grip or the trigger pull.
struct Decision {
    /// The fingers form the shape. It is a press only if `hold_back` is kNone too.
    bool detected = false;
    HoldBack hold_back = HoldBack::kNotClosed;
    /// Runs from 0 when open to 1 at the threshold. It is 0 when the fingers are close for another reason.
    float strength = 0;
    /// The value that the thresholds apply to: metres between the tips' surfaces, or radians of bend.
    float measure = 0;
    /// When the latest start or end first showed in the samples, which may be before it was confirmed.
    Time onset = kLongAgo;

    [[nodiscard]] bool is_on() const { return detected && hold_back == HoldBack::kNone; }
};

/// All the decisions about one hand at one step.
struct Intent {
    Presence presence;
    std::array<Decision, kIntentCount> decisions;
    bool trigger_armed = false;       // the index is extended from a grip, ready to pull
    bool hand_flat = false;           // the hand is flat, or as open as it has been seen
    Time pending_jump_at = kLongAgo;  // the last sample with an unconfirmed jump of a finger
    /// Whether the fingers are clearly closing toward a pinch or a trigger pull, and when they started to.
    bool approaching = false;
    Time approach_onset = kLongAgo;
    /// The same for fingers that are opening from a pinch or a trigger pull that is still detected.
    bool parting = false;
    Time parting_onset = kLongAgo;

    const Decision& operator[](IntentId id) const { return decisions[id]; }
};

}  // namespace barehand
