#pragma once

#include <array>
#include <cstdint>
#include <string_view>

// The state machine that classifies a runtime's device: its states (Role) and its inputs (Facts).
namespace barehand {

enum class Role {
    kNone,          // there is no device, or nothing is known of it yet
    kStandIn,       // a controller that the runtime emulates from the bare hand
    kParked,        // a controller that has been put down
    kPresumedHeld,  // taken to be a controller in the hand, for lack of other evidence
    kHeld,          // a controller, as shown by a movement or a press that no stand-in makes
};
inline constexpr std::array<std::string_view, 5> kRoleNames{"none", "stand-in", "parked", "presumed held",
                                                            "held"};

constexpr std::string_view name_of(Role role) { return kRoleNames.at(static_cast<std::size_t>(role)); }

/// A set of the flags below, which DeviceObserver derives at each sync.
using Facts = std::uint32_t;

namespace fact {
// The device.
inline constexpr Facts kActive = 1U << 0;
inline constexpr Facts kTracked = 1U << 1;
inline constexpr Facts kMoved = 1U << 2;        // by 15 mm or 8 degrees from where it last rested
inline constexpr Facts kAtRest = 1U << 3;       // neither moved nor pressed for `put_down_after`
inline constexpr Facts kHandProfile = 1U << 4;  // its profile is one that only hands have
// The joints. When they are not seen, they are in a dropout, synthesized or gone.
inline constexpr Facts kSeen = 1U << 5;         // given by the runtime, and not synthesized
inline constexpr Facts kFound = 1U << 6;        // seen, after being synthesized or gone at the last sync
inline constexpr Facts kDropout = 1U << 7;      // missing, while the filtered hand coasts
inline constexpr Facts kSynthesized = 1U << 8;  // the runtime says so, or they are rigid as the device moves
inline constexpr Facts kGone = 1U << 9;         // the filtered hand is inactive
inline constexpr Facts kWasReportedBare = 1U << 10;  // not seen, and last reported as a bare hand's
inline constexpr Facts kLooksBare = 1U << 11;        // open, and reported as bare or under a hand's profile
inline constexpr Facts kStaysBare = 1U << 12;        // it has looked bare for 0.5 s
inline constexpr Facts kShownAsHand = 1U << 13;      // a profile that hands get, and open or reported as bare
// The device in relation to the hand.
inline constexpr Facts kApart = 1U << 14;          // it is out of reach, or untracked beside an open hand
inline constexpr Facts kInGrasp = 1U << 15;        // the hand is closed on it
inline constexpr Facts kLeftBehind = 1U << 16;     // the hand has moved, and it has not followed
inline constexpr Facts kJumpedToHand = 1U << 17;   // it has jumped to the hand from elsewhere
inline constexpr Facts kCameWithHand = 1U << 18;   // it became active just as a bare hand was found
inline constexpr Facts kPhysicalPress = 1U << 19;  // an input was found to be no echo of the fingers
inline constexpr Facts kPhysicalHold = 1U << 20;   // such an input is down
inline constexpr Facts kEchoed = 1U << 21;         // it echoed a whole pinch or fist of a camera-tracked hand
}  // namespace fact

/// Applies the first transition that matches. The role stays as it is if none does.
Role next_role(Role role, Facts facts);

}  // namespace barehand
