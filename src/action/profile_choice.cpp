#include "action/profile_choice.h"

#include <algorithm>

namespace barehand {
namespace {

/// The controls that reach an action on either hand. The kPresent bit stands for a bound pose.
ChannelSet reachable_controls(const BoundProfile& bound) {
    // Touches only shape an avatar, and runtimes keep the system button for themselves.
    constexpr ChannelSet kPresses(((1U << kTriggerTouch) - 1) & ~(1U << kSystem));
    return ((bound.channels[kLeft] | bound.channels[kRight]) & kPresses).set(kPresent, bound.has_pose);
}

}  // namespace

const Profile* choose_profile(std::span<const BoundProfile> bound, Side side,
                              std::span<const Profile* const> preferred, const Profile* runtime_profile) {
    // A hand that the app has no use for still gets a profile, as a controller would.
    if (std::none_of(bound.begin(), bound.end(),
                     [&](const BoundProfile& each) { return each.binds[side]; })) {
        side = other(side);
    }
    const auto usable = [&](const Profile* profile) {
        const auto found = std::find_if(bound.begin(), bound.end(), [&](const BoundProfile& each) {
            return each.profile == profile && each.binds[side];
        });
        return found == bound.end() ? nullptr : &*found;
    };
    if (const auto first = std::find_if(preferred.begin(), preferred.end(), usable);
        first != preferred.end()) {
        return *first;
    }
    const BoundProfile* richest = nullptr;
    for (const BoundProfile& each : bound) {
        if (each.binds[side] &&
            (richest == nullptr || reachable_controls(each).count() > reachable_controls(*richest).count())) {
            richest = &each;
        }
    }
    if (richest == nullptr) {
        return nullptr;
    }
    const BoundProfile* own = usable(runtime_profile);
    return own != nullptr && (reachable_controls(*richest) & ~reachable_controls(*own)).none()
               ? runtime_profile
               : richest->profile;
}

}  // namespace barehand
