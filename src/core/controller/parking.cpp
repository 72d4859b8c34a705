#include "core/controller/parking.h"

#include <algorithm>

#include "core/controller/hand_poses.h"

namespace barehand {
namespace {

/// The resting position relative to the head, in the torso's axes.
Vec3 resting_position(Side side) { return {mirror_sign(side) * 0.2F, -0.45F, -0.3F}; }

/// A resting controller points ahead, for apps that walk where it points, and down, so that its ray stays off
/// their menus.
ControllerPoses resting_poses(Side side) {
    const Quat tilt(Eigen::AngleAxisf(from_degrees(-30), Vec3::UnitX()));
    const Motion palm{{tilt, resting_position(side)}};
    const auto ahead = [&](float distance_m) {
        return attached_to(palm, {Quat::Identity(), {0, 0, -distance_m}});
    };
    ControllerPoses poses;
    poses[kPalmPose] = palm;
    poses[kGripPose] = grip_of(palm);
    poses[kAimPose] = ahead(0.04F);
    poses[kPinchPose] = ahead(0.07F);
    poses[kPokePose] = ahead(0.12F);
    return poses;
}

ControllerPoses placed_in(const Pose& frame, ControllerPoses poses) {
    for (Motion& motion : poses) {
        motion = {frame * motion.pose};
    }
    return poses;
}

/// The torso's pose. Without a head pose, it is inferred by assuming that the hand is at its resting
/// position.
Pose body_of(const Scene& user) {
    return user.torso.value_or(
        Pose{user.room.orientation,
             user.hand.joints[kPalm].pose.position - user.room.orientation * resting_position(user.side)});
}

}  // namespace

ControllerPoses Parking::step(Side side, const Scene& user, Seconds elapsed) {
    if (!is_parked_) {
        goal_ = halfway_ = anchor_ = body_of(user);
        catching_up_for_ = Seconds(0);
        poses_ = was_placed_ ? placed_in(inverse(anchor_), poses_) : resting_poses(side);
        is_parked_ = true;
    } else if (user.torso) {
        follow(*user.torso, elapsed);
    }
    return placed_in(anchor_, poses_);
}

void Parking::leave_at(const ControllerPoses& poses) {
    poses_ = poses;
    is_parked_ = false;
    was_placed_ = true;
}

void Parking::follow(const Pose& body, Seconds elapsed) {
    // The dead band is wide because the torso's estimate also turns when the head and the arm both turn
    // toward this controller.
    constexpr float kDeadBandRad = from_degrees(60);
    constexpr float kDeadBandM = 0.3F;
    constexpr Seconds kCatchUpTime{1};
    constexpr Seconds kTimeConstant = from_ms(200);
    const bool is_outside_dead_band = body.orientation.angularDistance(goal_.orientation) > kDeadBandRad ||
                                      (body.position - goal_.position).norm() > kDeadBandM;
    catching_up_for_ = is_outside_dead_band ? kCatchUpTime : std::max(catching_up_for_ - elapsed, Seconds(0));
    if (catching_up_for_ > Seconds(0)) {
        goal_ = body;
    }
    const float alpha = elapsed / (elapsed + kTimeConstant);
    halfway_ = interpolate(halfway_, goal_, alpha);
    anchor_ = interpolate(anchor_, halfway_, alpha);
}

}  // namespace barehand
