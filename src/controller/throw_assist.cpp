#include "controller/throw_assist.h"

namespace barehand {

void ThrowAssist::step(const ThrowParams& params, Time now, const std::optional<Pose>& head,
                       VirtualController& controller) {
    const Motion& grip = controller.poses[kGripPose];
    const float squeeze = controller.channels[kSqueeze];
    const float trigger = controller.channels[kTrigger];
    estimate_.record(now, controller.tracked, grip.pose.position);
    // The trigger of something that is still gripped throws nothing.
    const bool let_go = squeeze < 0.5F && (squeeze_ >= 0.5F || (trigger_ >= 0.5F && trigger < 0.5F));
    if (params.enabled && let_go && !flight_) {
        const std::optional<Vec3> thrown = estimate_.velocity(params, head);
        if (const auto velocity = thrown ? thrown : estimate_.velocity_without_glitch(grip.velocity.linear)) {
            flight_ = Flight{now, grip.pose.position, *velocity, squeeze_, trigger_};
        }
    }
    squeeze_ = squeeze;
    trigger_ = trigger;
    if (flight_) {
        fly(params, now, controller);
    }
}

void ThrowAssist::fly(const ThrowParams& params, Time now, VirtualController& controller) {
    // Some apps read the velocity a frame after the release.
    constexpr Seconds kFlyOn = from_ms(15);
    constexpr Seconds kReturn = from_ms(250);
    Flight& flight = *flight_;
    const Seconds flown = now - flight.began;
    if (flown < params.follow_through) {
        controller.channels[kSqueeze] = std::max(controller.channels[kSqueeze], flight.squeeze);
        controller.channels[kTrigger] = std::max(controller.channels[kTrigger], flight.trigger);
    } else if (!flight.let_go_at) {
        flight.let_go_at = now;
    }

    const Motion& grip = controller.poses[kGripPose];
    Vec3 lead = flight.lead;
    Vec3 lead_velocity = flight.velocity - grip.velocity.linear;
    if (!flight.landed_at) {
        lead = flight.lead = flight.origin + flight.velocity * flown.count() - grip.pose.position;
        if (flight.let_go_at && now - *flight.let_go_at >= kFlyOn) {
            flight.landed_at = now;
        }
    } else {
        const float back = std::min(1.0F, Seconds(now - *flight.landed_at) / kReturn);
        lead *= 1 - ease(back);
        lead_velocity = flight.lead * (-6 * back * (1 - back) / kReturn.count());
        if (back == 1) {
            flight_.reset();
        }
    }
    for (Motion& pose : controller.poses) {
        pose.pose.position += lead;
        pose.velocity.linear += lead_velocity;
    }
}

void ThrowAssist::reset() {
    estimate_.clear();
    flight_.reset();
    squeeze_ = trigger_ = 0;
}

}  // namespace barehand
