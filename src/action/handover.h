#pragma once

#include "action/profiles.h"

namespace barehand {

/// What one of the app's hands shows for one sync.
struct Route {
    const Profile* profile = nullptr;  // the emulated one; null leaves the hand to the runtime
    bool present = false;              // whether its actions are active
    bool at_rest = false;              // shown with nothing pressed, whatever the hand does
};

/// What would drive a hand if changes could be made at once.
struct Wish {
    const Profile* emulate = nullptr;
    bool hand_present = false;
    const Profile* runtime_profile = nullptr;  // null if there is none, or it is not a known one
    bool device_active = false;

    [[nodiscard]] const Profile* profile() const { return emulate != nullptr ? emulate : runtime_profile; }
    [[nodiscard]] bool is_active() const { return emulate != nullptr ? hand_present : device_active; }
};

/// Going inactive gives no edge, and many engines release a button only on an edge. So a source that is about
/// to go is first shown released for one sync, and a new one starts released.
class Handover {
public:
    /// Whether the app would go on seeing the same, active source.
    [[nodiscard]] bool continues(const Wish& wish) const;
    /// `holding` is whether the app last saw anything pressed on this hand. It matters only at a change.
    const Route& next(const Wish& wish, bool holding);
    /// The app has seen every action inactive.
    void suspend();

    [[nodiscard]] const Route& route() const { return route_; }

private:
    Route route_;
    const Profile* shown_profile_ = nullptr;
    bool shown_active_ = false;
};

}  // namespace barehand
