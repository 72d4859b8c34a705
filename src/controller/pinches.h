#pragma once

#include <optional>

#include "hand/shape.h"

namespace barehand {

/// How near the thumb is to pinching each finger, for apps that read pinches from the runtime. It reports on
/// the hand, so it does not depend on the user's gestures or bindings.
class Pinches {
public:
    void step(Time now, const HandSample& hand);

    /// At most one finger pinches at a time.
    [[nodiscard]] bool is_pinching(Finger finger) const { return pinching_ == finger; }
    /// 0 for an open hand or a fist, and 1 only while pinching.
    [[nodiscard]] float strength(Finger finger) const { return strengths_[finger]; }

private:
    /// Whether the other fingers are closing or opening fast, as when a thumb brushes `finger` in a grab.
    [[nodiscard]] bool changes_grip(Finger finger, const Curls& curls, Seconds elapsed) const;

    std::optional<Finger> pinching_;
    std::array<float, kFingerCount> strengths_{};
    Curls curls_;
    Time seen_at_ = kLongAgo;
};

}  // namespace barehand
