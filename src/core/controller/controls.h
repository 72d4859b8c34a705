#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <string_view>

namespace barehand {

/// The logical inputs that gestures drive. Each interaction profile maps them to its own input paths. The
/// presses come before the touches, and kControlNames has the same order.
enum Control : std::size_t {
    kTrigger,
    kSqueeze,
    kPrimary,
    kSecondary,
    kMenu,
    kSystem,
    kStickX,
    kStickY,
    kStickClick,
    kTriggerTouch,
    kThumbTouch,
    kPrimaryTouch,
    kSecondaryTouch,
    kStickTouch,
    kNoControl,  // always at rest
    kPresent,    // 1 while the controller is active
};

inline constexpr std::array<std::string_view, kNoControl> kControlNames{
    "trigger",     "squeeze",       "primary",         "secondary",   "menu",
    "system",      "stick_x",       "stick_y",         "stick_click", "trigger_touch",
    "thumb_touch", "primary_touch", "secondary_touch", "stick_touch"};

/// An index into Channels. The controls come first, and then one channel for each known input path, for
/// bindings that name a path directly.
using ChannelId = std::size_t;
inline constexpr ChannelId kFirstPathChannel = kPresent + 1;
using Channels = std::array<float, 80>;
using ChannelSet = std::bitset<Channels().size()>;

/// Combines two values for one input: the one of greater magnitude wins.
constexpr float max_magnitude(float a, float b) { return a * a >= b * b ? a : b; }

enum PoseKind : std::size_t { kGripPose, kAimPose, kPalmPose, kPinchPose, kPokePose };
inline constexpr std::size_t kPoseKindCount = 5;

}  // namespace barehand
