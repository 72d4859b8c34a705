#pragma once

#include <optional>

#include "core/gesture/scene.h"

namespace barehand {

/// The hand's angle from the gaze. A hand that is out of sight is as far off as can be.
float off_gaze_rad(const Scene& scene);

/// Chooses which hand is the controller, for apps that want only one. A hand that presses keeps the place, or
/// takes it from one that does not. Otherwise it goes to the hand that is nearer the gaze.
class HandChoice {
public:
    struct Candidate {
        const Scene& scene;
        bool present = false;
        bool pressing = false;
    };

    void step(Seconds elapsed, const PerHand<Candidate>& hands);

    /// At a change neither is shown for one step, in which the app sees the old one let go.
    [[nodiscard]] bool is_shown(Side side) const { return chosen_ == side && wait_ != Wait::kForRelease; }
    /// It is chosen, but the app does not see its presses yet.
    [[nodiscard]] bool is_arriving(Side side) const { return chosen_ == side && wait_ != Wait::kNone; }
    /// The other hand is pressing, so what this one makes now must not press when its turn comes.
    [[nodiscard]] bool is_shut_out(Side side) const { return chosen_ != side && chosen_is_pressing_; }

private:
    /// An app sees a new controller at rest first.
    enum class Wait { kNone, kForRelease, kAtRest };

    std::optional<Side> choose(Seconds elapsed, const PerHand<Candidate>& hands);

    std::optional<Side> chosen_;
    Wait wait_ = Wait::kNone;
    bool chosen_is_pressing_ = false;
    Seconds outdone_for_{0};
};

}  // namespace barehand
