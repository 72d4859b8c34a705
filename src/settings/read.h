#pragma once

#include <span>
#include <string>
#include <vector>

#include "settings/section.h"
#include "settings/settings.h"

// The declarations of all settings. The same functions read one hand's merged JSON into its typed settings.
namespace barehand::settings {

/// The gesture names of both hands. A name has the same GestureId on either hand.
struct GestureNames {
    std::vector<std::string> all;  // Sorted; a name's index is its GestureId.
    PerHand<std::vector<bool>> defined;
    Side side = kLeft;  // The hand whose settings are being read.

    /// Looks a gesture up by name. Throws BadValue if the hand has no such gesture.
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
/// Reads the name of a control or input path that takes one number. Returns its channel and its minimum, 0 or
/// -1.
std::pair<ChannelId, float> read_scalar_target(const Value& value);
/// The channel of a key in "bindings"; for a stick, that of its x axis. None for a key that names no input.
std::optional<ChannelId> channel_of_target(const std::string& target);

/// A measure as read from a file, with the text that `watch` and `view` use to describe it.
struct ParsedMeasure {  // NOLINT(bugprone-exception-escape): moving its variant throws nothing
    Comparison comparison;
    std::string subject;
    std::string_view unit;
    float units_per_si = 1;
    std::string on_key;   // The setting that moves the on threshold.
    std::string off_key;  // The setting that moves the off threshold.
};

/// One kind of measure, such as "curl", and the function that declares its keys.
struct MeasureKind {
    NamedType type;  // Its name is the measure's key.
    About about;
    ParsedMeasure (*declare)(Section& section, const FingerMask& masked);
};

std::span<const MeasureKind> measure_kinds();

/// The context in which a condition is read. Each condition that is read is appended to `legend`.
struct ConditionContext {
    const GestureNames& names;
    FingerMask masked;
    std::vector<ConditionLegend>& legend;
    std::string gesture;
    std::string part;
    bool wanted = true;  // Whether the gesture needs the condition to be true, or false.
    ConditionId parent = kNoCondition;
};

/// The keys that state a condition. An object must have exactly one of them.
Names condition_keys();
Condition read_condition(const Value& value, const ConditionContext& context);
/// Declares a condition's keys in `section`. A gesture uses this too, since its condition is written among
/// its other keys.
Condition declare_condition(Section& section, const ConditionContext& context);

void declare_filter(Section& section, FilterParams& filter);
/// Declares "grip", "aim" and "throw".
void declare_poses(Section& root, ControllerParams& controller);
void declare_gestures(Section& root, const GestureNames& names, HandParams& hand);
void declare_bindings(Section& root, const GestureNames& names, const HandExposure& exposure,
                      HandParams& hand);
/// Declares "handles" and "held_poses".
void declare_holds(Section& root, const GestureNames& names, HandParams& hand);
void declare_profiles(Section& section, const About& about, std::vector<const Profile*>& profiles);

/// The keys that apply to a whole file, and are not allowed under "left" or "right".
struct FileHeader {
    std::vector<std::string> extends;
    std::vector<std::string_view> without;
    Side dominant_hand = kRight;
};

void declare_header(Section& root, FileHeader& header);
Type header_type();

/// Reads both hands' merged JSON into typed settings. Throws BadValue, after setting `side` to the hand that
/// has the error.
Settings read_settings(const PerHand<Value>& roots, Side& side);

}  // namespace barehand::settings
