#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// What one hand's gestures look like from outside. Values are in the configuration's units, not in SI.
namespace barehand {

/// What keeps a gesture from being on.
enum class Obstacle : std::uint8_t {
    kNone,
    kNoHand,
    kUnseen,
    kSystemGesture,
    kShape,
    kUnless,
    kStartGate,
    kStart,
    kGroup,
    kCooldown,
    kHold,
    kMode,
};

inline constexpr std::array<std::string_view, 12> kObstacleTexts{"on",
                                                                 "no bare hand",
                                                                 "the hand is out of sight",
                                                                 "the runtime has the hand for its own menu",
                                                                 "not made",
                                                                 "stopped by its \"unless\"",
                                                                 "stopped by \"start_gate\"",
                                                                 "stopped by its \"start\"",
                                                                 "another gesture of its group is on",
                                                                 "cooling down",
                                                                 "made, but not yet for long enough",
                                                                 "made, but its \"mode\" waits for more"};

/// One comparison, or one mention of another gesture, with every "not" above it worked in.
struct ConditionLegend {
    std::string gesture;  // empty in the start gate
    std::string part;     // "shape", "unless", "start" or "start_gate"
    std::string measure;  // such as "curl of index"
    std::string unit;     // empty for another gesture, whose value is 0 or 1
    std::string need;     // such as "at least 120°"
    float on = 0;
    float off = 0;
    bool needs_more = true;

    bool operator==(const ConditionLegend&) const = default;
};

struct GestureLegend {
    std::string name;
    std::string drives;  // empty for one that only serves other gestures

    bool operator==(const GestureLegend&) const = default;
};

/// Names the gestures in use and their conditions. It changes only with the settings.
struct HandLegend {
    std::vector<GestureLegend> gestures;
    std::vector<ConditionLegend> conditions;
};

inline constexpr int kNoCondition = -1;

struct GestureReading {
    float value = 0;
    Obstacle obstacle = Obstacle::kNoHand;
    /// The one to blame, which may be in a gesture that this one names. While it is on, its first.
    int condition = kNoCondition;
};

/// In the legend's order. A condition that cannot be measured is NaN.
struct HandReading {
    std::vector<GestureReading> gestures;
    std::vector<float> conditions;
};

}  // namespace barehand
