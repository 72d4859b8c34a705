#pragma once

#include "action/profiles.h"

namespace barehand {

/// What an app has bound on one profile.
struct BoundProfile {
    const Profile* profile = nullptr;
    PerHand<bool> binds{};         // whether any action is bound to this hand
    PerHand<ChannelSet> channels;  // those that reach an action
    bool has_pose = false;
};

/// Chooses the interaction profile for a bare hand, from those that the app has bound. In order:
/// 1. the first of the user's `preferred` profiles;
/// 2. the runtime's current profile, so that putting a controller down changes nothing, provided that it
///    reaches every control that the next choice does;
/// 3. the profile that reaches the most controls, or the first of several that tie.
/// Returns null if the app has bound no known profile.
const Profile* choose_profile(std::span<const BoundProfile> bound, Side side,
                              std::span<const Profile* const> preferred, const Profile* runtime_profile);

}  // namespace barehand
