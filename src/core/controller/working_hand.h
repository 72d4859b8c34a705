#pragma once

#include <optional>

#include "core/gesture/scene.h"

namespace barehand {

/// Finds the hand of a person who uses only one. A tracker may also see the other hand, or take a stump for
/// one, and misread its fingers. So the hand that is used more is believed, and a glimpse counts for nothing.
class WorkingHand {
public:
    enum class Choice { kBoth, kEither, kLeft, kRight };

    struct Candidate {
        const Scene& scene;
        bool holds_controller = false;  // a real one
        bool began_press = false;
    };

    void step(Choice choice, Seconds elapsed, const PerHand<Candidate>& hands);

    /// None while both hands work, and until one has been seen.
    [[nodiscard]] std::optional<Side> side() const { return side_; }

private:
    void weigh(Side working, Seconds elapsed, const PerHand<Candidate>& hands);

    std::optional<Side> side_;
    float lead_ = 0;  // over the other hand, in presses
};

}  // namespace barehand
