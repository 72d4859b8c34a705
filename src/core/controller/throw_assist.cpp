#include "core/controller/throw_assist.h"

namespace barehand {
namespace {

/// Some apps read the velocity a frame after the release.
constexpr Seconds kFlyOn = from_ms(15);

}  // namespace

void ThrowAssist::step(const ThrowParams& params, const Scene& scene, const std::optional<Release>& release,
                       VirtualController& controller) {
    const Motion& grip = controller.poses[kGripPose];
    estimate_.record(scene, grip.pose.position);
    if (params.enabled && release && !flight_) {
        released_at_ = scene.now;
        const std::optional<Vec3> thrown = estimate_.velocity(params, scene.head, release->onset);
        if (const auto velocity = thrown ? thrown : estimate_.velocity_without_glitch(grip.velocity.linear)) {
            flight_ = Flight{scene.now, grip.pose.position, *velocity, *release};
            // Holding a click back to hide a glitch would run it into the next click.
            flight_->release.of_trigger = release->of_trigger && thrown.has_value();
        }
    }
    if (flight_) {
        fly(params, scene.now, controller);
    } else if (scene.now - released_at_ <= kFlyOn) {
        put_down(controller);
    }
}

/// A tracker jogs the hand as it opens, and one step's velocity would give that jog to the thing let go.
void ThrowAssist::put_down(VirtualController& controller) const {
    const Vec3 stepped = controller.poses[kGripPose].velocity.linear;
    const Vec3 fitted = estimate_.fitted_velocity();
    if (fitted.squaredNorm() < stepped.squaredNorm()) {
        for (Motion& pose : controller.poses) {
            pose.velocity.linear += fitted - stepped;
        }
    }
}

void ThrowAssist::fly(const ThrowParams& params, Time now, VirtualController& controller) {
    constexpr Seconds kReturn = from_ms(250);
    Flight& flight = *flight_;
    const Seconds flown = now - flight.began;
    if (flown < params.follow_through) {
        controller.channels[kSqueeze] = flight.release.of_squeeze ? 1 : controller.channels[kSqueeze];
        controller.channels[kTrigger] = flight.release.of_trigger ? 1 : controller.channels[kTrigger];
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
}

}  // namespace barehand
