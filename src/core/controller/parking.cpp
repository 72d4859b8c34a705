#include "core/controller/parking.h"

#include <algorithm>

#include "core/controller/hand_poses.h"

namespace barehand {
namespace {

constexpr Seconds kGlideTime = from_ms(400);

/// From the head, along the torso's axes.
Vec3 resting_place(Side side) { return {mirror_sign(side) * 0.2F, -0.45F, -0.3F}; }

/// It points ahead, for apps that walk where it points, and down, so that its ray stays off their menus.
ControllerPoses resting_poses(Side side) {
    const Quat tilt(Eigen::AngleAxisf(from_degrees(-30), Vec3::UnitX()));
    const Motion palm{{tilt, resting_place(side)}};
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

/// Without a head pose, the body is taken to be where it would be if the hand were resting.
Pose body_of(const Scene& user) {
    return user.torso.value_or(
        Pose{user.room.orientation,
             user.hand.joints[kPalm].pose.position - user.room.orientation * resting_place(user.side)});
}

}  // namespace

ControllerPoses Parking::step(Side side, const Scene& user, Seconds elapsed) {
    if (!is_parked_) {
        goal_ = halfway_ = anchor_ = body_of(user);
        catching_up_for_ = Seconds(0);
        poses_ = is_left_ ? placed_in(inverse(anchor_), poses_) : resting_poses(side);
        is_parked_ = true;
    } else if (user.torso) {
        follow(*user.torso, elapsed);
    }
    return placed_in(anchor_, poses_);
}

void Parking::leave_at(const ControllerPoses& poses) {
    poses_ = poses;
    is_parked_ = false;
    is_left_ = true;
}

void Parking::follow(const Pose& body, Seconds elapsed) {
    // The torso is estimated from the head and the arm, so it turns when both turn to this controller.
    constexpr float kSlackRad = from_degrees(60);
    constexpr float kSlackM = 0.3F;
    constexpr Seconds kCatchUpTime{1};
    constexpr Seconds kLag = from_ms(200);
    const bool has_left = body.orientation.angularDistance(goal_.orientation) > kSlackRad ||
                          (body.position - goal_.position).norm() > kSlackM;
    catching_up_for_ = has_left ? kCatchUpTime : std::max(catching_up_for_ - elapsed, Seconds(0));
    if (catching_up_for_ > Seconds(0)) {
        goal_ = body;
    }
    const float share = elapsed / (elapsed + kLag);
    halfway_ = interpolate(halfway_, goal_, share);
    anchor_ = interpolate(anchor_, halfway_, share);
}

void Glide::start(const ControllerPoses& from) {
    from_ = from;
    remaining_ = kGlideTime;
}

void Glide::step(Seconds elapsed, VirtualController& controller) {
    remaining_ = std::max(remaining_ - elapsed, Seconds(0));
    if (remaining_ == Seconds(0)) {
        return;
    }
    for (std::size_t kind = 0; kind < kPoseKindCount; ++kind) {
        Pose& pose = controller.poses[kind].pose;
        pose = interpolate(pose, from_[kind].pose, ease(remaining_ / kGlideTime));
    }
    controller.displaced = true;
}

}  // namespace barehand
