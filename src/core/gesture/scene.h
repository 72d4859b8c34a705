#pragma once

#include <optional>

#include "core/hand/body.h"
#include "core/hand/shape.h"
#include "core/intent/intent.h"

namespace barehand {

/// What conditions ask of a hand again and again, worked out once a step.
class HandFeatures {
public:
    void step(Time now, Seconds elapsed, const MovingHand& hand, const Presence& presence);

    [[nodiscard]] const Curls& curls() const { return curls_; }
    /// Positive while the finger closes.
    [[nodiscard]] float curl_rate_rad_per_s(Finger finger) const { return curl_rates_rad_per_s_[finger]; }
    /// The last moment at which the hand was seen to move as fast as in a throw.
    [[nodiscard]] Time swung_at() const { return swung_at_; }

private:
    Curls curls_;
    std::array<float, kFingerCount> curl_rates_rad_per_s_{};
    Time swung_at_ = kLongAgo;
    bool swinging_when_seen_ = false;
    bool was_active_ = false;
};

/// What the runtime says of a hand's part in its own menus.
struct RuntimeGestures {
    bool system_gesture = false;  // it has taken the hand for its own menu
    bool menu_pressed = false;    // it has seen its own gesture for the app's menu
};

/// The world at one step, from one hand's point of view.
struct Scene {
    Time now;
    Side side;
    const MovingHand& hand;
    const MovingHand& other_hand;
    const Intent& intent;
    const Intent& other_intent;
    const HandFeatures& features;
    const std::optional<Pose>& head;
    const std::optional<Pose>& torso;  // the body's
    const Body& body;
    const Pose& room;
    PerHand<RuntimeGestures> runtime;
    PerHand<bool> aims_by_gaze;
};

enum class Anchor { kHead, kBody, kRoom };

/// The frame that places are given in; none where it needs a head pose and there is none.
std::optional<Pose> frame_of(Anchor anchor, const Scene& scene);

/// Places on the head or body are written for the right hand and mirrored for the left. The room has no
/// sides.
Vec3 mirrored_in(Anchor anchor, Side side, const Vec3& point);

}  // namespace barehand
