#pragma once

#include <array>
#include <cstdint>
#include <string_view>

// What a runtime's device is to the user's hand, and the facts that change it.
namespace barehand {

enum class Role {
    kNone,          // there is no device, or nothing is known of it yet
    kStandIn,       // the runtime's own stand-in for the bare hand
    kParked,        // a controller that has been put down
    kPresumedHeld,  // a controller in the hand, for all that is known
    kHeld,          // one that has been moved or pressed as no stand-in is
};
inline constexpr std::array<std::string_view, 5> kRoleNames{"none", "stand-in", "parked", "presumed held",
                                                            "held"};

constexpr std::string_view name_of(Role role) { return kRoleNames.at(static_cast<std::size_t>(role)); }

/// What is true at one sync. DeviceObserver finds them.
using Facts = std::uint32_t;

namespace fact {
// The device.
inline constexpr Facts kOn = 1U << 0;
inline constexpr Facts kTracked = 1U << 1;
inline constexpr Facts kMoved = 1U << 2;
inline constexpr Facts kAtRest = 1U << 3;       // neither moved nor pressed for `put_down_after`
inline constexpr Facts kHandProfile = 1U << 4;  // its profile is one that only hands have
// The joints. Unless they are seen, they are in a dropout, made up or gone.
inline constexpr Facts kSeen = 1U << 5;
inline constexpr Facts kFound = 1U << 6;         // seen, and at the last sync they were made up or gone
inline constexpr Facts kDropout = 1U << 7;       // missing, while the hand is being bridged
inline constexpr Facts kMadeUp = 1U << 8;        // the runtime says so, or they are locked to the device
inline constexpr Facts kGone = 1U << 9;          // the hand is no longer being bridged
inline constexpr Facts kWasSaidBare = 1U << 10;  // unseen, and last called a bare hand's by the runtime
inline constexpr Facts kLooksBare = 1U << 11;    // the runtime calls them a bare hand's, and it is open
inline constexpr Facts kStaysBare = 1U << 12;    // it has looked so for a while
inline constexpr Facts kShownAsHand = 1U << 13;  // and the profile is one that runtimes give to hands
// The two together.
inline constexpr Facts kApart = 1U << 14;         // it is out of reach, or untracked beside an open hand
inline constexpr Facts kInGrasp = 1U << 15;       // the hand is closed on it
inline constexpr Facts kLeftBehind = 1U << 16;    // the hand has moved, and it has not followed
inline constexpr Facts kArrived = 1U << 17;       // it has jumped to the hand from elsewhere
inline constexpr Facts kCameWithHand = 1U << 18;  // it came on just as a bare hand was found
inline constexpr Facts kOwnPress = 1U << 19;      // an input has proved to be no echo of the fingers
inline constexpr Facts kOwnHold = 1U << 20;       // and is still down
inline constexpr Facts kEchoed = 1U << 21;        // it has followed a whole pinch or fist of a real hand
}  // namespace fact

/// Follows the first row of the table of transitions that fits.
Role next_role(Role role, Facts facts);

}  // namespace barehand
