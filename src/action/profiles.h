#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "action/fixed_list.h"
#include "core/controller/controls.h"
#include "core/hand/side.h"
#include "core/source/device.h"

namespace barehand {

/// One scalar or boolean input of an interaction profile.
struct ProfileInput {
    std::string_view path;         // below /user/hand/*/input/
    Control control = kNoControl;  // what drives it; with kNoControl, only a binding to its path does
    std::optional<Side> only_on;   // set if only one hand's controller has it

    [[nodiscard]] bool exists_on(Side side) const { return only_on.value_or(side) == side; }
};

using ProfileInputs = FixedList<ProfileInput, 32>;

/// An interaction profile that Barehand can emulate. The table of them is in profiles.cpp.
struct Profile {
    std::string_view name;   // below /interaction_profiles/
    std::string_view title;  // for xrGetInputSourceLocalizedName
    ProfileInputs inputs;
    /// Whether runtimes use this profile for controllers, hands or both.
    DeviceKind kind = DeviceKind::kController;

    [[nodiscard]] const ProfileInput* find(std::string_view path, Side side) const;
    /// Whether that hand's controller has an input that the channel drives.
    [[nodiscard]] bool has(ChannelId channel, Side side) const;
};

inline constexpr std::string_view kProfilePrefix = "/interaction_profiles/";

/// All profiles, in the order of preference that breaks a tie in choose_profile().
std::span<const Profile> known_profiles();
/// `name` excludes kProfilePrefix. Returns null for an unknown profile.
const Profile* find_profile(std::string_view name);

/// Every input path of any profile, in the order of their channels.
std::span<const std::string_view> known_input_paths();
std::optional<ChannelId> channel_of_path(std::string_view path);

}  // namespace barehand
