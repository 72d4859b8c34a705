#include "core/source/role.h"

#include <algorithm>

namespace barehand {
namespace {

using enum Role;
using namespace fact;

template <typename... Roles>
constexpr unsigned any_of(Roles... roles) {
    return ((1U << static_cast<unsigned>(roles)) | ...);
}

struct Transition {
    unsigned from;  // a set of roles
    Facts when;     // all of these
    Facts unless;   // and none of these
    Role to;
};

constexpr unsigned kAnyRole = any_of(kNone, kStandIn, kParked, kPresumedHeld, kHeld);

// clang-format off
constexpr auto kTransitions = std::to_array<Transition>({
    // from                          when                       unless              to

    // A stand-in goes inactive when its hand is lost, and is still a stand-in when the hand returns.
    {any_of(kStandIn),               0,                         kActive,                kStandIn},
    {any_of(kPresumedHeld, kHeld),   kDropout | kWasReportedBare,   kActive,                kStandIn},
    {kAnyRole,                       0,                         kActive,                kNone},
    {kAnyRole,                       kHandProfile | kSeen,      0,                  kStandIn},

    // The controller has been put down.
    {any_of(kNone),                  kApart,                    0,                  kParked},
    {any_of(kPresumedHeld, kHeld),   kApart | kAtRest,          0,                  kParked},
    {any_of(kStandIn),               kLeftBehind | kTracked,    0,                  kParked},

    // A runtime that shows hands and controllers under one profile has gone from one to the other.
    {any_of(kParked),                kJumpedToHand | kLooksBare,     0,                  kStandIn},
    {any_of(kParked),                kJumpedToHand,                  0,                  kPresumedHeld},
    {any_of(kHeld),                  kFound | kLooksBare,       kPhysicalHold | kApart,  kStandIn},
    {any_of(kHeld),                  kFound,                    kPhysicalHold,           kPresumedHeld},

    // The device is being used as a controller.
    {kAnyRole,                       kPhysicalPress,                 kApart,             kHeld},
    {any_of(kParked),                kMoved,                    kApart,             kHeld},
    {any_of(kParked),                kInGrasp | kTracked,       0,                  kPresumedHeld},
    {any_of(kNone, kPresumedHeld),   kMoved,                    kSeen,              kHeld},
    {any_of(kStandIn),               kMoved | kSynthesized,          0,                  kHeld},

    // The device is where a bare hand is, and has had no physical press.
    {any_of(kNone),                  kCameWithHand,             0,                  kStandIn},
    {any_of(kNone, kPresumedHeld),   kShownAsHand,              kApart,             kStandIn},
    {any_of(kNone, kPresumedHeld),   kFound | kLooksBare,       kApart,             kStandIn},
    {any_of(kPresumedHeld),          kStaysBare,                kApart,             kStandIn},
    // This also corrects a wrong classification, at the next pinch or grab.
    {any_of(kPresumedHeld, kHeld),   kEchoed,                   kApart | kPhysicalHold,  kStandIn},

    // Without other evidence the device is taken for a controller, except during a dropout of the hand.
    {any_of(kNone),                  kSeen,                     0,                  kPresumedHeld},
    {any_of(kNone),                  kGone,                     0,                  kPresumedHeld},
    {any_of(kStandIn),               kGone | kTracked,          kHandProfile,       kPresumedHeld},
});
// clang-format on

}  // namespace

Role next_role(Role role, Facts facts) {
    const auto* row = std::find_if(kTransitions.begin(), kTransitions.end(), [&](const Transition& each) {
        return (each.from & any_of(role)) != 0 && (facts & each.when) == each.when &&
               (facts & each.unless) == 0;
    });
    return row == kTransitions.end() ? role : row->to;
}

}  // namespace barehand
