#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <string_view>

namespace barehand {

/// What gestures drive. Each interaction profile maps these to its own inputs.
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
    kPresent,    // on for as long as the hand is there
};

inline constexpr std::array<std::string_view, kNoControl> kControlNames{
    "trigger",     "squeeze",       "primary",         "secondary",   "menu",
    "system",      "stick_x",       "stick_y",         "stick_click", "trigger_touch",
    "thumb_touch", "primary_touch", "secondary_touch", "stick_touch"};

/// A channel is a control, or one of the input paths that a binding can name outright, which follow them.
using ChannelId = std::size_t;
inline constexpr ChannelId kFirstPathChannel = kPresent + 1;
using Channels = std::array<float, 80>;
using ChannelSet = std::bitset<Channels().size()>;

/// Of two values on one input, the one further from rest wins.
constexpr float stronger(float a, float b) { return a * a >= b * b ? a : b; }

enum PoseKind : std::size_t { kGripPose, kAimPose, kPalmPose, kPinchPose, kPokePose };
inline constexpr std::size_t kPoseKindCount = 5;

}  // namespace barehand
