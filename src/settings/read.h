#pragma once

#include <span>
#include <string>
#include <vector>

#include "settings/section.h"
#include "settings/settings.h"

// The declarations of all settings, which also read one hand's merged JSON into its typed settings.
namespace barehand::settings {

/// The gestures of both hands, numbered alike.
struct GestureNames {
    std::vector<std::string> all;  // sorted
    PerHand<std::vector<bool>> defined;
    Side side = kLeft;  // whose settings are being read

    [[nodiscard]] GestureReference resolve(const Value& name, bool other_hand = false) const;
};

extern const NamedType kGestureNameType;
extern const NamedType kConditionType;
extern const NamedType kFingerType;
extern const NamedType kFingersType;
extern const NamedType kBonesType;
extern const NamedType kPlaceType;
extern const NamedType kScalarTargetType;

FingerMask read_fingers(const Value& value, Names names = kFingerNames);
BoneDirections read_bones(const Value& value);
Vec3 read_place_m(const Value& value);
/// A control or input path that takes one number, and the least that it takes.
std::pair<ChannelId, float> read_scalar_target(const Value& value);
/// The channel of a key in "bindings", or a stick's x. None for a key that names no input.
std::optional<ChannelId> channel_of_target(const std::string& target);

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
    NamedType type;  // its name is the measure's key
    About about;
    StatedMeasure (*declare)(Section& section, const FingerMask& masked);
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
/// For a gesture too, whose condition stands among its other keys.
Condition declare_condition(Section& section, const ConditionPlace& place);

void declare_filter(Section& section, FilterParams& filter);
/// Grip, aim and throws.
void declare_poses(Section& root, ControllerParams& controller);
void declare_gestures(Section& root, const GestureNames& names, HandParams& hand);
void declare_bindings(Section& root, const GestureNames& names, const Offer& offer, HandParams& hand);
/// Handles and held poses.
void declare_holds(Section& root, const GestureNames& names, HandParams& hand);
void declare_profiles(Section& section, const About& about, std::vector<const Profile*>& profiles);

/// The keys that belong to a whole file, and cannot stand in "left" or "right".
struct FileHeader {
    std::vector<std::string> extends;
    Side dominant_hand = kRight;
};

void declare_header(Section& root, FileHeader& header);
Type header_type();

/// Throws BadValue, after setting `side` to the hand whose settings it is in.
Settings read_settings(const PerHand<Value>& roots, Side& side);

}  // namespace barehand::settings
