#pragma once

#include <optional>

#include "core/gesture/scene.h"

namespace barehand {

/// The angle between the head's forward direction and the hand. It is pi for a lost hand, and otherwise 0
/// without a head pose.
float angle_from_view_rad(const Scene& scene);

/// Selects the one active controller, for apps that want only one. A hand that is pressing stays selected, or
/// takes over from one that is not. Otherwise the hand nearer the centre of the view is selected.
class ControllerSelector {
public:
    struct Candidate {
        const Scene& scene;
        bool present = false;
        bool pressing = false;
    };

    void step(Seconds elapsed, const PerHand<Candidate>& hands);

    /// At a change, neither controller is active for one step, so that the app sees the old one release.
    [[nodiscard]] bool is_active(Side side) const { return chosen_ == side && wait_ != Wait::kForRelease; }
    /// Whether this side is selected, but the app does not see its presses yet.
    [[nodiscard]] bool is_activating(Side side) const { return chosen_ == side && wait_ != Wait::kNone; }
    /// Whether the other side is selected and pressing. Gestures that this hand makes meanwhile must not
    /// press once it is selected.
    [[nodiscard]] bool is_locked_out(Side side) const { return chosen_ != side && chosen_is_pressing_; }

private:
    /// The steps of a change: the app sees the old controller release, and then the new one at rest.
    enum class Wait { kNone, kForRelease, kAtRest };

    std::optional<Side> choose(Seconds elapsed, const PerHand<Candidate>& hands);

    std::optional<Side> chosen_;
    Wait wait_ = Wait::kNone;
    bool chosen_is_pressing_ = false;
    Seconds rival_nearer_for_{0};
};

}  // namespace barehand
