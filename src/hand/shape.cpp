#include "hand/shape.h"

#include <algorithm>
#include <cmath>

namespace barehand {

Curl curl_of(const Joints& joints, Finger finger) {
    const auto bone_to = [&](std::size_t joint) -> Vec3 {
        return joints[joint].pose.position - joints[joint - 1].pose.position;
    };
    Curl curl;
    const std::size_t knuckle = metacarpal_of(finger) + 1;
    Vec3 inner = bone_to(knuckle);
    for (std::size_t joint = knuckle; joint < tip_of(finger); ++joint) {
        // This takes half the time of angle_between, and is at worst 0.05 degrees off.
        const Vec3 outer = bone_to(joint + 1);
        const float lengths = std::sqrt(inner.squaredNorm() * outer.squaredNorm());
        const float bend_rad =
            lengths > 0 ? std::acos(std::clamp(inner.dot(outer) / lengths, -1.0F, 1.0F)) : 0;
        (joint == knuckle ? curl.base_rad : curl.tip_rad) += bend_rad;
        inner = outer;
    }
    return curl;
}

Curls curls_of(const Joints& joints) {
    Curls curls;
    for (const Finger finger : kFingers) {
        curls[finger] = curl_of(joints, finger);
    }
    return curls;
}

float grasp_curl_rad(const Joints& joints) {
    const auto bend_rad = [&](Finger finger) { return curl_of(joints, finger).full_rad(); };
    return (bend_rad(kMiddle) + bend_rad(kRing) + bend_rad(kLittle)) / 3;
}

float gap_m(const Joints& first_hand, JointId first, const Joints& second_hand, JointId second) {
    return (first_hand[first].pose.position - second_hand[second].pose.position).norm() -
           usable_radius_m(first_hand, first) - usable_radius_m(second_hand, second);
}

float spread_rad(const Joints& joints, Finger finger) {
    const Vec3 normal = joints[kPalm].pose.orientation * Vec3::UnitY();
    const auto direction = [&](Finger which) -> Vec3 {
        const std::size_t knuckle = metacarpal_of(which) + 1;
        const Vec3 bone = joints[knuckle + 1].pose.position - joints[knuckle].pose.position;
        return bone - bone.dot(normal) * normal;
    };
    return angle_between(direction(finger), direction(Finger{finger + 1}));
}

BoneDirections bone_directions(const Joints& joints, Side side) {
    BoneDirections bones;
    Eigen::Index column = 0;
    for (const Finger finger : kFingers) {
        for (std::size_t end = tip_of(finger) - 2; end <= tip_of(finger); ++end) {
            bones.col(column++) = (joints[end].pose.position - joints[end - 1].pose.position).normalized();
        }
    }
    Eigen::Matrix3f into_palm = joints[kPalm].pose.orientation.conjugate().toRotationMatrix();
    into_palm.row(0) *= mirror_sign(side);
    return into_palm * bones;
}

}  // namespace barehand
