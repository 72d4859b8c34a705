#pragma once

#include <span>
#include <string>
#include <vector>

#include "settings/section.h"
#include "settings/settings.h"

// From one hand's merged JSON to its typed settings.
namespace barehand::settings {

/// The gestures of both hands, numbered alike.
struct GestureNames {
    std::vector<std::string> all;  // sorted
    PerHand<std::vector<bool>> defined;
    Side side = kLeft;  // whose settings are being read

    [[nodiscard]] GestureReference resolve(const Value& name, bool other_hand = false) const;
    /// Reads the keys "gesture" and "hand".
    [[nodiscard]] GestureReference resolve(Section& section) const;
};

void read_anchor(Section& section, Anchor& anchor);
/// Reads the keys "offset_mm" and "turn_deg".
void read_offset(Section& section, Pose& offset);

/// A measure as a file states it, with the words in which the commands describe it.
struct StatedMeasure {  // NOLINT(bugprone-exception-escape): moving its variant throws nothing
    Comparison comparison;
    std::string subject;
    std::string_view unit;
    float units_per_si = 1;
    std::string on_key;   // the setting that moves the on threshold,
    std::string off_key;  // and the off threshold
};

struct MeasureKind {
    std::string_view key;
    StatedMeasure (*read)(Section& section, const FingerMask& masked);
    std::array<std::string_view, 3> required_keys;  // any that are left over are empty
};

std::span<const MeasureKind> measure_kinds();

/// Where a condition stands. Reading it adds it to the legend.
struct ConditionPlace {
    const GestureNames& names;
    FingerMask masked;
    std::vector<ConditionLegend>& legend;
    std::string gesture;
    std::string part;
    bool wanted = true;  // whether the gesture needs it to hold
    ConditionId parent = kNoCondition;
};

/// The keys that state a condition; an object has exactly one.
Names condition_keys();
Condition read_condition(const Value& value, const ConditionPlace& place);
/// For a gesture, whose condition stands among its other keys.
Condition read_condition_in(Section& section, const ConditionPlace& place);

FingerMask read_fingers(const Value& value, Names names = kFingerNames);
BoneDirections read_bones(const Value& value);
/// A control or input path that takes one number, and the least that it takes.
std::pair<ChannelId, float> read_scalar_target(const Value& value);

/// Handles and held poses.
void read_holds(Section& root, const GestureNames& names, HandParams& hand);
void read_filter(Section& section, FilterParams& filter);
void read_gestures(Section& root, const GestureNames& names, HandParams& hand);
void read_bindings(Section& root, const GestureNames& names, HandParams& hand);

/// Throws BadValue, after setting `side` to the hand whose settings it is in.
Settings read_settings(const PerHand<Value>& roots, Side& side);

}  // namespace barehand::settings
