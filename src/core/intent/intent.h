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

/// Why a pinch, grip or trigger pull does not count.
enum class HoldBack : std::uint8_t {
    kNone,
    kNotClosed,      // it is short of its threshold
    kNotReopened,    // it is past it, but has not come from far enough away
    kTrackerJump,    // the sample moved as fingers cannot, and is not believed yet
    kTooBrief,       // the contact has not lasted long enough to be told from a brush
    kJustFound,      // the hand has been seen too briefly to be believed
    kMasked,         // the user has masked this finger
    kAnotherFinger,  // the thumb is not on this finger alone
    kClosingFist,    // the contact is part of a fist
    kLeavingFist,    // the finger has only just come out of a fist
    kNoGrip,         // a trigger is pulled only by a gripping hand
    kNotArmed,       // the index has not been held out
    kPinching,       // the index is bent to reach the thumb
    kHeldOver,       // it was already made when the hand was found
    kPalmToFace,     // the headset uses this pinch for its own menu
};

/// One pinch, the grip or the trigger pull.
struct Decision {
    /// The fingers are doing it. Unless `hold_back` is kNone too, it is not meant for the app.
    bool made = false;
    HoldBack hold_back = HoldBack::kNotClosed;
    /// From 0 when open to 1 at the threshold. It is 0 when the fingers are near for another reason.
    float strength = 0;
    /// What its thresholds apply to: metres between the tips' surfaces, or radians of bend.
    float measure = 0;
    /// When the last start or end was first seen, which is earlier than it was believed.
    Time onset = kLongAgo;

    [[nodiscard]] bool is_on() const { return made && hold_back == HoldBack::kNone; }
};

struct Intent {
    Presence presence;
    std::array<Decision, kIntentCount> decisions;
    bool trigger_armed = false;  // and not pulled
    bool hand_flat = false;      // as open as this hand gets
    Time doubted_at = kLongAgo;  // the last sample in which a finger jumped as fingers cannot
    /// Whether the fingers are clearly on their way to a pinch or a pull, and when they last were still.
    bool approaching = false;
    Time approach_onset = kLongAgo;
    /// The same for the way back from a pinch or a pull that is still made.
    bool parting = false;
    Time parting_onset = kLongAgo;

    const Decision& operator[](IntentId id) const { return decisions[id]; }
};

}  // namespace barehand
