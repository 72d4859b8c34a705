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
    unsigned from;
    Facts when;    // all of these
    Facts unless;  // and none of these
    Role to;
};

constexpr unsigned kAnyRole = any_of(kNone, kStandIn, kParked, kPresumedHeld, kHeld);

// clang-format off
constexpr auto kTransitions = std::to_array<Transition>({
    // from                          when                       unless              to

    // A stand-in goes off with its hand, and is the same when that comes back.
    {any_of(kStandIn),               0,                         kOn,                kStandIn},
    {any_of(kPresumedHeld, kHeld),   kDropout | kWasSaidBare,   kOn,                kStandIn},
    {kAnyRole,                       0,                         kOn,                kNone},
    {kAnyRole,                       kHandProfile | kSeen,      0,                  kStandIn},

    // Put down.
    {any_of(kNone),                  kApart,                    0,                  kParked},
    {any_of(kPresumedHeld, kHeld),   kApart | kAtRest,          0,                  kParked},
    {any_of(kStandIn),               kLeftBehind | kTracked,    0,                  kParked},

    // A runtime that shows hands and controllers under one profile has gone from one to the other.
    {any_of(kParked),                kArrived | kLooksBare,     0,                  kStandIn},
    {any_of(kParked),                kArrived,                  0,                  kPresumedHeld},
    {any_of(kHeld),                  kFound | kLooksBare,       kOwnHold | kApart,  kStandIn},
    {any_of(kHeld),                  kFound,                    kOwnHold,           kPresumedHeld},

    // Used as a controller.
    {kAnyRole,                       kOwnPress,                 kApart,             kHeld},
    {any_of(kParked),                kMoved,                    kApart,             kHeld},
    {any_of(kParked),                kInGrasp | kTracked,       0,                  kPresumedHeld},
    {any_of(kNone, kPresumedHeld),   kMoved,                    kSeen,              kHeld},
    {any_of(kStandIn),               kMoved | kMadeUp,          0,                  kHeld},

    // It is where a bare hand is, and has done nothing of its own.
    {any_of(kNone),                  kCameWithHand,             0,                  kStandIn},
    {any_of(kNone, kPresumedHeld),   kShownAsHand,              kApart,             kStandIn},
    {any_of(kNone, kPresumedHeld),   kFound | kLooksBare,       kApart,             kStandIn},
    {any_of(kPresumedHeld),          kStaysBare,                kApart,             kStandIn},
    // This also mends a wrong guess, at the next pinch or grab.
    {any_of(kPresumedHeld, kHeld),   kEchoed,                   kApart | kOwnHold,  kStandIn},

    // In doubt the runtime has its way, though not in a dropout of the hand.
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
