#include "core/hand/shape.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace barehand {
namespace {

/// Four joints at once, so that Eigen uses vector instructions.
using FourJoints = std::array<JointId, 4>;
using FourPoints = Eigen::Array<float, 4, 3>;

/// The angle between the two bones that meet at each joint. It is accurate to 0.05 degrees, and is 0 if
/// either bone has no length.
Eigen::Array4f bends_rad(const Joints& joints, const FourJoints& at) {
    const auto positions = [&](int ahead) {
        const auto of = [&](std::size_t row) -> const Vec3& { return joints[at[row] + ahead].pose.position; };
        FourPoints points;
        for (int axis = 0; axis < 3; ++axis) {
            points.col(axis) = Eigen::Array4f(of(0)[axis], of(1)[axis], of(2)[axis], of(3)[axis]);
        }
        return points;
    };
    const FourPoints inner = positions(0) - positions(-1);
    const FourPoints outer = positions(1) - positions(0);
    const Eigen::Array4f lengths = (inner.square().rowwise().sum() * outer.square().rowwise().sum()).sqrt();
    const Eigen::Array4f half_cosine = (inner * outer).rowwise().sum() / (2 * lengths);

    // Eigen has no vector arccosine. With s and c the sine and cosine of half an angle, the angle is
    // s * 2 acos(c) / sqrt(1 - c^2), and this is that quotient's Chebyshev interpolant from 0 to 1.
    constexpr std::array kPolynomial{-0.053274303F, 0.27190257F, -0.64786403F, 1.0181092F,
                                     -1.297254F,    1.5665958F,  -1.9998071F,  3.1415912F};
    // With zero as its first operand, max() turns NaN into zero.
    const Eigen::Array4f sine = Eigen::Array4f::Zero().max(0.5F - half_cosine).sqrt();
    const Eigen::Array4f cosine = Eigen::Array4f::Zero().max(0.5F + half_cosine).sqrt();
    Eigen::Array4f quotient = Eigen::Array4f::Constant(kPolynomial.front());
    for (const float coefficient : std::span(kPolynomial).subspan<1>()) {
        quotient = quotient * cosine + coefficient;
    }
    return sine * quotient;
}

}  // namespace

[[gnu::flatten]] Curls curls_of(const Joints& joints) {
    const Eigen::Array4f thumb =
        bends_rad(joints, {kThumbProximal, kThumbDistal, kThumbProximal, kThumbDistal});
    const Eigen::Array4f bases =
        bends_rad(joints, {kIndexProximal, kMiddleProximal, kRingProximal, kLittleProximal});
    const Eigen::Array4f tips =
        bends_rad(joints, {kIndexIntermediate, kMiddleIntermediate, kRingIntermediate, kLittleIntermediate}) +
        bends_rad(joints, {kIndexDistal, kMiddleDistal, kRingDistal, kLittleDistal});
    return {{{thumb[0], thumb[1]},
             {bases[0], tips[0]},
             {bases[1], tips[1]},
             {bases[2], tips[2]},
             {bases[3], tips[3]}}};
}

float grasp_curl_rad(const Joints& joints) {
    const Curls curls = curls_of(joints);
    return (curls[kMiddle].full_rad() + curls[kRing].full_rad() + curls[kLittle].full_rad()) / 3;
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
