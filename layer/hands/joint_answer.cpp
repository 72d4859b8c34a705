#include "layer/hands/joint_answer.h"

#include "layer/runtime/xr_structs.h"

namespace barehand::layer {

JointAnswer::JointAnswer(XrHandJointLocationsEXT& locations)
    : locations_(locations),
      velocities_(find_chained<XrHandJointVelocitiesEXT>(locations.next, XR_TYPE_HAND_JOINT_VELOCITIES_EXT)),
      aim_(find_chained<XrHandTrackingAimStateFB>(locations.next, XR_TYPE_HAND_TRACKING_AIM_STATE_FB)) {}

bool JointAnswer::is_plain(uint32_t count) const {
    const bool plain_chain = locations_.next == nullptr ||
                             (locations_.next == velocities_ && velocities_->next == nullptr &&
                              velocities_->jointCount == count && velocities_->jointVelocities != nullptr);
    return plain_chain && locations_.jointCount == count && locations_.jointLocations != nullptr;
}

bool JointAnswer::needs_raw_joints() const {
    const auto* scale = find_chained<XrHandTrackingScaleFB>(locations_.next, XR_TYPE_HAND_TRACKING_SCALE_FB);
    return (scale != nullptr && scale->overrideHandScale != XR_FALSE) ||
           find_chained<XrHandTrackingCapsulesStateFB>(locations_.next,
                                                       XR_TYPE_HAND_TRACKING_CAPSULES_STATE_FB) != nullptr;
}

[[gnu::flatten]] void JointAnswer::write(const MovingHand& hand, const Located& base, JointOrigin origin) {
    if (!hand.active || !has_all(base.flags, kPoseValid)) {
        write_inactive();
        return;
    }
    const bool runtime_gave_elbow = locations_.jointCount > kJointCount && locations_.isActive != XR_FALSE;
    locations_.isActive = XR_TRUE;
    const Quat to_base = base.motion.pose.orientation.conjugate();
    const Vec3 centre = base.motion.pose.position;
    const Eigen::Matrix3f rotation = to_base.toRotationMatrix();
    const XrSpaceLocationFlags flags = hand.tracked ? base.flags : kPoseValid;
    const auto write_joints = [&](auto into_base) {
        XrHandJointLocationEXT* location = locations_.jointLocations;
        for (const Joint& joint : hand.joints) {
            const Pose pose = into_base(joint.pose);
            location->locationFlags = flags;
            Eigen::Map<Quat>(&location->pose.orientation.x) = pose.orientation;
            location->pose.position = to_xr(pose.position);
            location->radius = joint.radius_m;
            ++location;
        }
    };
    // The usual bases are not rotated in the world, which saves a rotation for each joint.
    if (to_base.vec().isZero(0)) {
        write_joints([&](const Pose& pose) { return Pose{pose.orientation, pose.position - centre}; });
    } else {
        write_joints([&](const Pose& pose) {
            return Pose{to_base * pose.orientation, rotation * (pose.position - centre)};
        });
    }
    if (velocities_ != nullptr) {
        const Velocity& base_velocity = base.motion.velocity;
        const XrSpaceVelocityFlags known = base.velocity_flags == kVelocityValid
                                               ? kVelocityValid
                                               : base.velocity_flags & XR_SPACE_VELOCITY_ANGULAR_VALID_BIT;
        for (std::size_t index = 0; index < kJointCount; ++index) {
            const Velocity& velocity = hand.velocities[index];
            const Vec3 tangential = base_velocity.angular.cross(hand.joints[index].pose.position - centre);
            velocities_->jointVelocities[index] = {
                known, to_xr(rotation * (velocity.linear - base_velocity.linear - tangential)),
                to_xr(rotation * (velocity.angular - base_velocity.angular))};
        }
    }
    if (locations_.jointCount > kJointCount) {
        write_elbow(runtime_gave_elbow);
    }
    if (auto* source = find_chained<XrHandTrackingDataSourceStateEXT>(
            locations_.next, XR_TYPE_HAND_TRACKING_DATA_SOURCE_STATE_EXT)) {
        source->isActive = XR_TRUE;
        source->dataSource = origin == JointOrigin::kController
                                 ? XR_HAND_TRACKING_DATA_SOURCE_CONTROLLER_EXT
                                 : XR_HAND_TRACKING_DATA_SOURCE_UNOBSTRUCTED_EXT;
    }
}

void JointAnswer::write_elbow(bool runtime_gave_it) {
    XrHandJointLocationEXT& elbow = locations_.jointLocations[kJointCount];
    const XrHandJointLocationEXT& wrist = locations_.jointLocations[kWrist];
    if (runtime_gave_it && has_all(elbow.locationFlags, kPoseValid) &&
        is_well_formed_pose(from_xr(elbow.pose))) {
        elbow.locationFlags &= wrist.locationFlags;
        return;
    }
    // Every joint of an active hand must be valid, so a hand without a tracked elbow gets a straight forearm.
    const Pose forearm{Quat::Identity(), Vec3(0, 0, from_mm(260))};
    elbow = {kPoseValid, to_xr(from_xr(wrist.pose) * forearm), from_mm(35)};
    if (velocities_ != nullptr) {
        const XrHandJointVelocityEXT& moving = velocities_->jointVelocities[kWrist];
        const Motion motion = attached_to(
            {from_xr(wrist.pose), {from_xr(moving.linearVelocity), from_xr(moving.angularVelocity)}},
            forearm);
        velocities_->jointVelocities[kJointCount] = {moving.velocityFlags, to_xr(motion.velocity.linear),
                                                     moving.angularVelocity};
    }
}

void JointAnswer::write_inactive() {
    locations_.isActive = XR_FALSE;
    std::fill_n(locations_.jointLocations, locations_.jointCount,
                XrHandJointLocationEXT{0, kIdentityPose, 0});
    if (velocities_ != nullptr) {
        std::fill_n(velocities_->jointVelocities, velocities_->jointCount, XrHandJointVelocityEXT{});
    }
    if (aim_ != nullptr) {
        *aim_ = {aim_->type, aim_->next, 0, kIdentityPose};
    }
}

bool JointAnswer::lacks_aim() const {
    return aim_ != nullptr && locations_.isActive != XR_FALSE &&
           !has_all(aim_->status, XR_HAND_TRACKING_AIM_VALID_BIT_FB);
}

void JointAnswer::write_aim(Side side, const Pose& ray, const VirtualController& controller) {
    // These two flags report the system's own gestures, so the runtime's values stay.
    aim_->status &= XR_HAND_TRACKING_AIM_SYSTEM_GESTURE_BIT_FB | XR_HAND_TRACKING_AIM_MENU_PRESSED_BIT_FB;
    aim_->status |= XR_HAND_TRACKING_AIM_COMPUTED_BIT_FB | XR_HAND_TRACKING_AIM_VALID_BIT_FB |
                    (side == kRight ? XR_HAND_TRACKING_AIM_DOMINANT_HAND_BIT_FB : 0);
    aim_->aimPose = to_xr(ray);
    const auto report = [&](Finger finger, XrHandTrackingAimFlagsFB pinching, float& strength) {
        strength = controller.pinch_strengths[finger - kIndex];
        aim_->status |= strength == 1 ? pinching : 0;
    };
    report(kIndex, XR_HAND_TRACKING_AIM_INDEX_PINCHING_BIT_FB, aim_->pinchStrengthIndex);
    report(kMiddle, XR_HAND_TRACKING_AIM_MIDDLE_PINCHING_BIT_FB, aim_->pinchStrengthMiddle);
    report(kRing, XR_HAND_TRACKING_AIM_RING_PINCHING_BIT_FB, aim_->pinchStrengthRing);
    report(kLittle, XR_HAND_TRACKING_AIM_LITTLE_PINCHING_BIT_FB, aim_->pinchStrengthLittle);
}

void JointAnswer::move_into(const Located& base_from_answer) {
    if (locations_.isActive == XR_FALSE || !has_all(base_from_answer.flags, kPoseValid)) {
        write_inactive();
        return;
    }
    const Pose& frame = base_from_answer.motion.pose;
    for (uint32_t index = 0; index < locations_.jointCount; ++index) {
        XrHandJointLocationEXT& joint = locations_.jointLocations[index];
        const Motion moved = attached_to(base_from_answer.motion, from_xr(joint.pose));
        joint.pose = to_xr(moved.pose);
        joint.locationFlags &= base_from_answer.flags;
        if (velocities_ != nullptr) {
            XrHandJointVelocityEXT& velocity = velocities_->jointVelocities[index];
            velocity.linearVelocity =
                to_xr(moved.velocity.linear + frame.orientation * from_xr(velocity.linearVelocity));
            velocity.angularVelocity =
                to_xr(moved.velocity.angular + frame.orientation * from_xr(velocity.angularVelocity));
        }
    }
    if (aim_ != nullptr) {
        aim_->aimPose = to_xr(frame * from_xr(aim_->aimPose));
    }
    if (auto* body = find_chained<XrHandTrackingCapsulesStateFB>(locations_.next,
                                                                 XR_TYPE_HAND_TRACKING_CAPSULES_STATE_FB)) {
        for (XrHandCapsuleFB& capsule : body->capsules) {
            for (XrVector3f& point : capsule.points) {
                point = to_xr(frame * from_xr(point));
            }
        }
    }
}

}  // namespace barehand::layer
