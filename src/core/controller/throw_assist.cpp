#include "core/controller/throw_assist.h"

namespace barehand {
namespace {

/// Some apps read the velocity a frame after the release.
constexpr Seconds kVelocityReadDelay = from_ms(15);

}  // namespace

void ThrowAssist::step(const ThrowParams& params, const Scene& scene, const std::optional<Release>& release,
                       VirtualController& controller) {
    const Motion& grip = controller.poses[kGripPose];
    estimate_.record(scene, grip.pose.position);
    if (params.enabled && release && !follow_through_) {
        released_at_ = scene.now;
        const std::optional<Vec3> thrown = estimate_.velocity(params, scene.head, release->onset);
        if (const auto velocity = thrown ? thrown : estimate_.velocity_without_glitch(grip.velocity.linear)) {
            follow_through_ = FollowThrough{scene.now, grip.pose.position, *velocity, *release};
            // Delaying a click's release just to hide a glitch could merge it with the next click.
            follow_through_->release.of_trigger = release->of_trigger && thrown.has_value();
        }
    }
    if (follow_through_) {
        apply_follow_through(params, scene.now, controller);
    } else if (scene.now - released_at_ <= kVelocityReadDelay) {
        limit_release_velocity(controller);
    }
}

/// The tracked hand jolts as it opens, and the app would give that velocity to the released object. So the
/// fitted velocity is reported instead, if it is slower.
void ThrowAssist::limit_release_velocity(VirtualController& controller) const {
    const Vec3 stepped = controller.poses[kGripPose].velocity.linear;
    const Vec3 fitted = estimate_.fitted_velocity();
    if (fitted.squaredNorm() < stepped.squaredNorm()) {
        for (Motion& pose : controller.poses) {
            pose.velocity.linear += fitted - stepped;
        }
    }
}

void ThrowAssist::apply_follow_through(const ThrowParams& params, Time now, VirtualController& controller) {
    constexpr Seconds kReturn = from_ms(250);
    FollowThrough& follow_through = *follow_through_;
    const Seconds elapsed = now - follow_through.began;
    if (elapsed < params.follow_through) {
        controller.channels[kSqueeze] = follow_through.release.of_squeeze ? 1 : controller.channels[kSqueeze];
        controller.channels[kTrigger] = follow_through.release.of_trigger ? 1 : controller.channels[kTrigger];
    } else if (!follow_through.app_released_at) {
        follow_through.app_released_at = now;
    }

    const Motion& grip = controller.poses[kGripPose];
    Vec3 lead = follow_through.lead;
    Vec3 lead_velocity = follow_through.velocity - grip.velocity.linear;
    if (!follow_through.return_began_at) {
        lead = follow_through.lead =
            follow_through.origin + follow_through.velocity * elapsed.count() - grip.pose.position;
        if (follow_through.app_released_at && now - *follow_through.app_released_at >= kVelocityReadDelay) {
            follow_through.return_began_at = now;
        }
    } else {
        const float return_progress =
            std::min(1.0F, Seconds(now - *follow_through.return_began_at) / kReturn);
        lead *= 1 - smoothstep(return_progress);
        // The derivative of the smoothstep in smoothstep().
        lead_velocity =
            follow_through.lead * (-6 * return_progress * (1 - return_progress) / kReturn.count());
        if (return_progress == 1) {
            follow_through_.reset();
        }
    }
    for (Motion& pose : controller.poses) {
        pose.pose.position += lead;
        pose.velocity.linear += lead_velocity;
    }
}

void ThrowAssist::reset() {
    estimate_.clear();
    follow_through_.reset();
}

}  // namespace barehand
