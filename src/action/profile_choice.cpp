#include "action/profile_choice.h"

#include <algorithm>

namespace barehand {
namespace {

/// The controls that press something in the app, on either hand, with one more bit for having a pose.
ChannelSet carried_by(const BoundProfile& bound) {
    // Touches only shape an avatar, and runtimes keep the system button for themselves.
    constexpr ChannelSet kPresses(((1U << kTriggerTouch) - 1) & ~(1U << kSystem));
    return ((bound.channels[kLeft] | bound.channels[kRight]) & kPresses).set(kPresent, bound.has_pose);
}

}  // namespace

const Profile* choose_profile(std::span<const BoundProfile> bound, Side side,
                              std::span<const Profile* const> preferred, const Profile* runtimes) {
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
    const BoundProfile* fullest = nullptr;
    for (const BoundProfile& each : bound) {
        if (each.binds[side] &&
            (fullest == nullptr || carried_by(each).count() > carried_by(*fullest).count())) {
            fullest = &each;
        }
    }
    if (fullest == nullptr) {
        return nullptr;
    }
    const BoundProfile* own = usable(runtimes);
    return own != nullptr && (carried_by(*fullest) & ~carried_by(*own)).none() ? runtimes : fullest->profile;
}

}  // namespace barehand
