#pragma once

#include "action/profiles.h"

namespace barehand {

/// What an app has bound on one profile.
struct BoundProfile {
    const Profile* profile = nullptr;
    PerHand<bool> binds{};
    PerHand<ChannelSet> channels;  // that reach an action
    bool has_pose = false;
};

/// Chooses the profile that a bare hand is presented as, of those that the app bound:
/// 1. the first that the user prefers;
/// 2. the runtime's own, so that putting a controller down changes nothing, if it loses no control;
/// 3. the one that carries the most controls, and of several the first.
const Profile* choose_profile(std::span<const BoundProfile> bound, Side side,
                              std::span<const Profile* const> preferred, const Profile* runtimes);

}  // namespace barehand
