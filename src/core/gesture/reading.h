#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/intent/intent.h"

// What one hand's gestures look like from outside. The settings reader writes the legend as it reads each
// condition, and the recognizer writes the readings as it decides.
namespace barehand {

/// What keeps a gesture from counting.
enum class Obstacle : std::uint8_t {
    kNone,
    kNoHand,
    kUnseen,
    kShape,
    kIntent,  // the intent stage holds it back, and gives the reason
    kUnless,
    kStart,
    kStartGate,
    kSystemGesture,
    kJustFound,
    kHeldOver,
    kGroup,
    kCooldown,
    kHold,
    kMode,
};

/// A condition's place in HandLegend::conditions.
using ConditionId = int;
inline constexpr ConditionId kNoCondition = -1;

/// One condition as its gesture needs it, so with every "not" and "unless" above it worked in.
struct ConditionLegend {
    enum class Kind : std::uint8_t { kAllOf, kOneOf, kMeasure, kGesture, kSignal };

    /// A threshold, in `unit`.
    struct Limit {
        float value = 0;
        std::string key;  // the setting that moves it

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
    bool needs_more = true;  // of a gesture or a signal, that it must be on
    Limit start;             // what it must pass for the gesture to start
    Limit end;               // what ends the gesture again

    bool operator==(const ConditionLegend&) const = default;
};

struct GestureLegend {
    std::string name;
    std::string drives;  // empty for one that only serves other gestures
    ConditionId shape = kNoCondition;
    bool is_pinch = false;  // that the intent stage decides
    float hold_ms = 0;
    float cooldown_ms = 0;

    bool operator==(const GestureLegend&) const = default;
};

/// It changes only with the settings.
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

/// In the legend's order.
struct HandReading {
    std::vector<GestureReading> gestures;
    /// In SI units; 0 or 1 for a gesture or a signal; NaN for a list, and for what was not measured.
    std::vector<float> conditions;
};

}  // namespace barehand
