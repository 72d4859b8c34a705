#pragma once

#include <optional>

#include "core/gesture/scene.h"

namespace barehand {

/// Detects which hand a one-handed user works with. A tracker may also see the other hand, or mistake a stump
/// for one, and misread its fingers. So the hand that is used more wins, and a brief detection is ignored.
class WorkingHand {
public:
    enum class Choice { kBoth, kEither, kLeft, kRight };

    struct Candidate {
        const Scene& scene;
        bool holds_controller = false;  // a real controller
        bool began_press = false;
    };

    void step(Choice choice, Seconds elapsed, const PerHand<Candidate>& hands);

    /// The working hand. It is empty with kBoth, and with kEither until a hand has been seen.
    [[nodiscard]] std::optional<Side> side() const { return side_; }

private:
    void update_lead(Side working, Seconds elapsed, const PerHand<Candidate>& hands);

    std::optional<Side> side_;
    float lead_ = 0;  // the working hand's score over the other hand, in presses
};

}  // namespace barehand
