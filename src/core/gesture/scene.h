#pragma once

#include <optional>

#include "core/hand/body.h"
#include "core/hand/shape.h"
#include "core/intent/intent.h"

namespace barehand {

/// Values that many conditions read, computed once per step for one hand.
class HandFeatures {
public:
    void step(Time now, Seconds elapsed, const MovingHand& hand, const Presence& presence);

    [[nodiscard]] const Curls& curls() const { return curls_; }
    /// The low-pass filtered derivative of the curl. It is positive while the finger closes.
    [[nodiscard]] float curl_rate_rad_per_s(Finger finger) const { return curl_rates_rad_per_s_[finger]; }
    /// The last time at which the hand moved at throwing speed.
    [[nodiscard]] Time last_swing_at() const { return last_swing_at_; }

private:
    Curls curls_;
    std::array<float, kFingerCount> curl_rates_rad_per_s_{};
    Time last_swing_at_ = kLongAgo;
    bool was_swinging_ = false;
    bool was_active_ = false;
};

/// The system gestures that the runtime reports for a hand.
struct RuntimeGestures {
    bool system_gesture = false;  // the runtime is using the hand for its own menu
    bool menu_pressed = false;    // the runtime has recognized its gesture for the app's menu
};

/// Everything that gestures and controllers read at one step, from one hand's point of view.
struct Scene {
    Time now;
    Side side;
    const MovingHand& hand;
    const MovingHand& other_hand;
    const Intent& intent;
    const Intent& other_intent;
    const HandFeatures& features;
    const std::optional<Pose>& head;
    const std::optional<Pose>& torso;  // Body::torso()
    const Body& body;
    const Pose& room;
    PerHand<RuntimeGestures> runtime;
    PerHand<bool> aims_by_gaze;
};

/// The frames in which a configuration can give a position.
enum class Anchor { kHead, kBody, kRoom };

/// The anchor's pose in world space, or nothing if it needs a head pose and there is none.
std::optional<Pose> frame_of(Anchor anchor, const Scene& scene);

/// Positions relative to the head or body are written for the right hand, so this mirrors them for the left.
/// Positions in the room are not mirrored.
Vec3 mirrored_in(Anchor anchor, Side side, const Vec3& point);

}  // namespace barehand
