#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/intent/intent.h"

// Diagnostics for one hand's gestures. A legend describes the configured gestures and conditions, and is
// written by the settings reader. A reading holds their values at one step, and is written by the recognizer.
namespace barehand {

/// The reason why a gesture is off, or is on but presses nothing.
enum class Obstacle : std::uint8_t {
    kNone,
    kNoHand,         // there is no bare hand
    kUnseen,         // tracking of the hand is lost
    kShape,          // the shape is not made
    kIntent,         // the intent stage rejects it, and GestureReading::hold_back says why
    kUnless,         // its "unless" condition is met
    kStart,          // its "start" condition is not met
    kStartGate,      // the start gate is not met
    kSystemGesture,  // the runtime is using the hand for its own menu
    kJustFound,      // the hand has not been tracked for long enough
    kHeldOver,       // see GestureOutput::held_over
    kGroup,          // another gesture of its group is held, or matches better
    kCooldown,       // its cooldown is running
    kHold,           // its hold time is running
    kMode,           // the shape is held, but its mode (a tap or a toggle, say) has it off
};

/// An index into HandLegend::conditions.
using ConditionId = int;
inline constexpr ConditionId kNoCondition = -1;

/// Describes one condition from its gesture's point of view: every "not" and "unless" above it is applied.
struct ConditionLegend {
    enum class Kind : std::uint8_t { kAllOf, kOneOf, kMeasure, kGesture, kSignal };

    /// A threshold, in `unit`.
    struct Limit {
        float value = 0;
        std::string key;  // the setting that sets it

        bool operator==(const Limit&) const = default;
    };

    std::string gesture;  // empty in the start gate
    std::string part;     // "shape", "unless", "start", "until" or "start_gate"
    ConditionId parent = kNoCondition;
    Kind kind = Kind::kAllOf;
    std::string subject;  // such as "the bend of the index", or a gesture's name
    bool other_hand = false;
    std::string unit;
    float units_per_si = 1;
    bool needs_more = true;  // the value must be above the limit; a gesture or a signal must be on
    Limit start;             // the threshold for the gesture to start
    Limit end;               // the threshold for it to end

    bool operator==(const ConditionLegend&) const = default;
};

struct GestureLegend {
    std::string name;
    std::string drives;  // what it is bound to; empty if only other gestures use it
    ConditionId shape = kNoCondition;
    bool is_pinch = false;  // its shape is one of the intent stage's pinches
    float hold_ms = 0;
    float cooldown_ms = 0;

    bool operator==(const GestureLegend&) const = default;
};

/// Describes one hand's gestures. It changes only when the settings do.
struct HandLegend {
    std::vector<GestureLegend> gestures;  // those in use
    std::vector<ConditionLegend> conditions;
};

struct GestureReading {
    float value = 0;
    /// From 0 when the hand is nowhere near the shape, to 1 when it has made it.
    float nearness = 0;
    Obstacle obstacle = Obstacle::kNoHand;
    HoldBack hold_back = HoldBack::kNone;
    ConditionId condition = kNoCondition;  // the one that is not met
};

/// The values of one hand's gestures and conditions at one step, in the legend's order.
struct HandReading {
    std::vector<GestureReading> gestures;
    /// Measures are in SI units. A gesture or a signal is 0 or 1. A combination, or a condition that was not
    /// evaluated, is NaN.
    std::vector<float> conditions;
};

}  // namespace barehand
