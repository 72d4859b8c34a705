#include "tools/simulator/anatomy.h"

#include <Eigen/Cholesky>

namespace barehand::sim {
namespace {

/// One finger's dimensions, in the right wrist's frame: -z toward the fingers, +y out of the back of the
/// hand, +x toward the little finger.
struct FingerBones {
    std::array<float, 3> root_mm;
    std::array<float, 3> knuckle_mm;  // Unused for the thumb, whose metacarpal moves.
    std::array<float, 3> lengths_mm;
    float base_radius_mm;
    float tip_radius_mm;
};

constexpr std::array<FingerBones, kFingerCount> kBones{{
    {{-22, -13, -30}, {}, {40, 33, 24}, 15, 9},
    {{-14, -2, -25}, {-24, 0, -92}, {40, 24, 19}, 11, 7.5F},
    {{-3, 0, -25}, {-2, 2, -94}, {44, 28, 20}, 11, 7.5F},
    {{8, -1, -24}, {17, -2, -88}, {41, 26, 20}, 10, 7},
    {{17, -4, -22}, {34, -8, -78}, {32, 20, 18}, 9, 6.5F},
}};
constexpr float kWristRadiusMm = 21;
constexpr float kMetacarpalRadiusMm = 18;

Vec3 point_from_mm(const std::array<float, 3>& mm) {
    return {from_mm(mm[0]), from_mm(mm[1]), from_mm(mm[2])};
}

Quat turn_deg(float degrees, const Vec3& axis) {
    return Quat(Eigen::AngleAxisf(from_degrees(degrees), axis));
}

void place_finger(Finger finger, const Shape& shape, Joints& joints) {
    const FingerBones& bones = kBones[finger];
    const auto angles = shape.col(static_cast<Eigen::Index>(finger));
    const Quat spread = turn_deg(angles[kSpread], Vec3::UnitY());
    const Quat roll = turn_deg(angles[kRoll], Vec3::UnitZ());
    const auto bend = [&](Angle angle) { return turn_deg(-angles[angle], Vec3::UnitX()); };

    Pose pose{spread * bend(kBaseBend) * roll, point_from_mm(bones.root_mm)};
    if (finger != kThumb) {
        const Vec3 knuckle = point_from_mm(bones.knuckle_mm);
        pose.orientation = look_along(knuckle - pose.position, Vec3::UnitY()) * roll;
        joints[metacarpal_of(finger)] = {pose, from_mm(kMetacarpalRadiusMm)};
        pose = {pose.orientation * spread * bend(kBaseBend), knuckle};
    }
    const std::array<Quat, 3> next_bends{bend(kMiddleBend), bend(kTipBend), Quat::Identity()};
    for (std::size_t bone = 0; bone < 3; ++bone) {
        const float radius_mm =
            std::lerp(bones.base_radius_mm, bones.tip_radius_mm, static_cast<float>(bone) / 3);
        joints[tip_of(finger) - 3 + bone] = {pose, from_mm(radius_mm)};
        pose = pose * Pose{next_bends[bone], Vec3(0, 0, -from_mm(bones.lengths_mm[bone]))};
    }
    joints[tip_of(finger)] = {pose, from_mm(bones.tip_radius_mm)};
}

Vec3 thumb_tip_mm(const Shape& shape) {
    Joints joints;
    place_finger(kThumb, shape, joints);
    return joints[kThumbTip].pose.position * to_mm(1);
}

}  // namespace

Joints joints_of(const Shape& shape, Side side, const Pose& wrist, float scale) {
    Joints joints;
    joints[kWrist].radius_m = from_mm(kWristRadiusMm);
    for (const Finger finger : kFingers) {
        place_finger(finger, shape, joints);
    }
    joints[kPalm] = joints[kMiddleMetacarpal];
    joints[kPalm].pose.position = (joints[kPalm].pose.position + joints[kMiddleProximal].pose.position) / 2;
    for (Joint& joint : joints) {
        joint.pose.position *= scale;
        joint.radius_m *= scale;
        joint.pose = wrist * for_side(joint.pose, side);
    }
    return joints;
}

Shape with_thumb_tip_at(Shape shape, const Vec3& target) {
    // Inverse kinematics by damped least squares, over the four angles that move the tip most. Each angle is
    // clamped to a thumb's range.
    constexpr int kSteps = 80;
    constexpr float kDamping = 0.1F;
    const Eigen::Vector4f lowest(-50, 0, 0, 0);
    const Eigen::Vector4f highest(70, 70, 60, 80);
    for (int step = 0; step < kSteps; ++step) {
        const Vec3 tip_mm = thumb_tip_mm(shape);
        Eigen::Matrix<float, 3, 4> mm_per_degree;
        for (Eigen::Index angle = 0; angle < 4; ++angle) {
            Shape nudged = shape;
            angles_of(nudged, kThumb)[angle] += 1;
            mm_per_degree.col(angle) = thumb_tip_mm(nudged) - tip_mm;
        }
        const Eigen::Matrix3f normal =
            mm_per_degree * mm_per_degree.transpose() + kDamping * Eigen::Matrix3f::Identity();
        const Eigen::Vector4f change =
            mm_per_degree.transpose() * normal.llt().solve(target * to_mm(1) - tip_mm);
        auto angles = angles_of(shape, kThumb).head<4>();
        angles = (angles + change / 2).cwiseMax(lowest).cwiseMin(highest);
    }
    return shape;
}

}  // namespace barehand::sim
