#pragma once

#include "action/profiles.h"

namespace barehand {

/// What drives one of the app's hands for one sync.
struct Route {
    const Profile* profile = nullptr;  // the emulated profile; null leaves the hand to the runtime
    bool present = false;              // whether its actions are active
    bool at_rest = false;              // its inputs read as zero, whatever the hand does
};

/// What should drive a hand. Handover may delay the change by a sync.
struct RouteRequest {
    const Profile* emulate = nullptr;  // the profile to emulate; null leaves the hand to the runtime
    bool hand_present = false;
    const Profile* runtime_profile = nullptr;  // null if there is none, or it is not a known one
    bool device_active = false;

    [[nodiscard]] const Profile* profile() const { return emulate != nullptr ? emulate : runtime_profile; }
    [[nodiscard]] bool is_active() const { return emulate != nullptr ? hand_present : device_active; }
};

/// Sequences a change of a hand's source or profile. An action that goes inactive gives no edge, and many
/// engines release a button only on an edge. So the old source is first shown released for one sync, and a
/// new emulated one starts released.
class Handover {
public:
    /// Whether the request keeps the same profile active, so that the app sees no change.
    [[nodiscard]] bool continues(const RouteRequest& request) const;
    /// Returns the route for this sync. `any_pressed` says whether the app last saw anything pressed on this
    /// hand, and is read only at a change.
    const Route& next(const RouteRequest& request, bool any_pressed);
    /// Records that the app has seen every action go inactive.
    void suspend();

    [[nodiscard]] const Route& route() const { return route_; }

private:
    Route route_;
    const Profile* shown_profile_ = nullptr;
    bool shown_active_ = false;
};

}  // namespace barehand
