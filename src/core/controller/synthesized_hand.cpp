#include "core/controller/synthesized_hand.h"

#include <cmath>

#include "core/controller/arm_model.h"
#include "core/controller/hand_poses.h"

namespace barehand {
namespace {

/// The pose of a right hand's finger, in degrees: the yaw and roll of its metacarpal, and its joints' bends.
struct FingerModel {
    float toward_thumb;
    float roll;
    std::array<float, 4> released;
    std::array<float, 4> pressed;
};

// The thumb rests on top of the controller, and has one bone fewer.
constexpr std::array<FingerModel, kFingerCount> kFingerModels{{
    {38, 65, {28, 12, 12, 0}, {28, 12, 12, 0}},
    {8, 0, {0, 15, 25, 15}, {0, 45, 75, 40}},
    {0, 0, {0, 25, 35, 20}, {0, 65, 80, 40}},
    {-6, -4, {0, 25, 35, 20}, {0, 68, 80, 40}},
    {-13, -8, {0, 25, 35, 20}, {0, 70, 75, 40}},
}};

void turn_finger(Finger finger, Side side, float press, Joints& joints) {
    const auto turn = [](float degrees, const Vec3& axis) {
        return Quat(Eigen::AngleAxisf(from_degrees(degrees), axis));
    };
    const FingerModel& model = kFingerModels[finger];
    const std::size_t root = metacarpal_of(finger);
    Quat bone = turn(model.toward_thumb, Vec3::UnitY());
    for (std::size_t joint = root; joint <= tip_of(finger); ++joint) {
        if (joint < tip_of(finger)) {
            bone *= turn(-std::lerp(model.released[joint - root], model.pressed[joint - root], press),
                         Vec3::UnitX());
        }
        if (joint == root) {
            bone *= turn(model.roll, Vec3::UnitZ());
        }
        joints[joint].pose.orientation = for_side({bone}, side).orientation;
    }
}

}  // namespace

void synthesize_hand_around(const Motion& grip, Side side, float trigger, float squeeze, MovingHand& hand) {
    constexpr float kHandleRadiusM = from_mm(16);
    hand = {};
    for (const Finger finger : kFingers) {
        turn_finger(finger, side, std::clamp(finger == kIndex ? trigger : squeeze, 0.0F, 1.0F), hand.joints);
    }
    place_joints(hand.joints, side, Vec3::Zero());
    for (std::size_t joint = 0; joint < kJointCount; ++joint) {
        hand.joints[joint].radius_m = usable_radius_m(hand.joints, joint);
    }
    // A bare hand's grip pose lies on the palm, and a controller's inside its handle.
    Pose handle = grip_of(palm_surface_of(hand, side)).pose;
    handle.position.y() -= kHandleRadiusM;
    const Pose wrist_from_grip = inverse(handle);
    for (std::size_t joint = 0; joint < kJointCount; ++joint) {
        const Motion motion = attached_to(grip, wrist_from_grip * hand.joints[joint].pose);
        hand.joints[joint].pose = motion.pose;
        hand.velocities[joint] = motion.velocity;
    }
    hand.active = true;
}

}  // namespace barehand
