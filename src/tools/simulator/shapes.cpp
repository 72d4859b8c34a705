#include "tools/simulator/shapes.h"

#include <initializer_list>

namespace barehand::sim {
namespace {

using Angles = Eigen::Matrix<float, 5, 1>;

Shape shape_of(std::initializer_list<std::initializer_list<float>> fingers) {
    return Shape(fingers).transpose();
}

Shape with_fingers_of(Shape shape, Shape donor, std::initializer_list<Finger> fingers) {
    for (const Finger finger : fingers) {
        angles_of(shape, finger) = angles_of(donor, finger);
    }
    return shape;
}

/// Four fingers closed, and the thumb out of their way.
Shape closed_fingers() {
    return shape_of({{62, 8, 0, 0, 60},
                     {0, 72, 95, 50, 0},
                     {0, 76, 95, 52, 0},
                     {0, 78, 95, 52, -4},
                     {0, 78, 90, 52, -10}});
}

/// Rests the thumb's tip on the backs of two neighbouring curled fingers.
Shape with_thumb_across(Shape shape, Finger first, Finger second) {
    const Joints joints = joints_of(shape, kRight);
    Vec3 target = Vec3::Zero();
    for (const Finger finger : {first, second}) {
        const Joint& bone = joints[tip_of(finger) - 2];
        const Vec3 middle = (bone.pose.position + joints[tip_of(finger) - 1].pose.position) / 2;
        target +=
            (middle + bone.pose.orientation * Vec3(0, bone.radius_m + joints[kThumbTip].radius_m, 0)) / 2;
    }
    angles_of(shape, kThumb) = Angles(20, 40, 30, 40, 90);
    return with_thumb_tip_at(shape, target);
}

}  // namespace

Shape flat() {
    return shape_of(
        {{48, 15, 5, 5, 55}, {0, 10, 10, 6, 0}, {0, 10, 11, 6, 0}, {0, 9, 11, 7, -4}, {0, 8, 10, 7, -8}});
}

Shape relaxed() {
    return shape_of({{42, 26, 10, 12, 65},
                     {0, 18, 24, 12, 0},
                     {0, 20, 30, 14, 0},
                     {0, 20, 34, 16, -4},
                     {0, 18, 34, 18, -8}});
}

Shape fist() { return with_thumb_across(closed_fingers(), kIndex, kMiddle); }

Shape point() { return with_fingers_of(fist(), flat(), {kIndex}); }

Shape thumbs_up() { return closed_fingers(); }

Shape peace() {
    Shape shape = with_fingers_of(closed_fingers(), flat(), {kIndex, kMiddle});
    angles_of(shape, kIndex)[kSpread] = 8;
    angles_of(shape, kMiddle)[kSpread] = -8;
    return with_thumb_across(shape, kRing, kLittle);
}

Shape horns() { return with_fingers_of(closed_fingers(), flat(), {kIndex, kLittle}); }

Shape thumb_in() {
    Shape shape = flat();
    angles_of(shape, kThumb) = Angles(10, 30, 45, 50, 90);
    const Joint knuckle = joints_of(shape, kRight)[kRingProximal];
    return with_thumb_tip_at(shape, knuckle.pose.position + Vec3(0, -0.028F, 0.01F));
}

Shape pinch(Finger finger, float gap_mm) {
    Shape meeting = shape_of({{20, 40, 15, 20, 90},
                              {0, 45, 48, 25, 0},
                              {0, 52, 52, 25, -4},
                              {2, 52, 42, 22, -10},
                              {4, 52, 28, 16, -24}});
    // The other fingers lift a little, as real ones do to make room for the thumb.
    Shape shape = with_fingers_of(blend(relaxed(), flat(), 0.4F), meeting, {kThumb, finger});
    const Joints joints = joints_of(shape, kRight);
    const Joint& tip = joints[tip_of(finger)];
    const float apart_m = tip.radius_m + joints[kThumbTip].radius_m;
    const Shape touching =
        with_thumb_tip_at(shape, tip.pose * (Vec3(-0.2F, -0.8F, -0.55F).normalized() * apart_m));

    // The gap grows monotonically toward the open hand, so bisection finds any gap up to the open hand's.
    const Shape open = with_fingers_of(touching, flat(), {kThumb, finger});
    float share = 0;
    for (int halving = 1; gap_mm > 0 && halving <= 16; ++halving) {
        const float further = share + std::ldexp(1.0F, -halving);
        const Joints trial = joints_of(blend(touching, open, further), kRight);
        const float distance_m =
            (trial[kThumbTip].pose.position - trial[tip_of(finger)].pose.position).norm();
        share = distance_m - apart_m < from_mm(gap_mm) ? further : share;
    }
    return blend(touching, open, share);
}

Shape closed_pinch(float gap_mm) {
    return with_fingers_of(closed_fingers(), pinch(kIndex, gap_mm), {kThumb, kIndex});
}

Shape finger_gun(float pull) {
    return blend(with_fingers_of(closed_fingers(), flat(), {kIndex}), closed_fingers(), pull * 0.85F);
}

void take_fingers(const Joints& pose, Joints& joints) {
    const Pose onto_wrist = joints[kWrist].pose * inverse(pose[kWrist].pose);
    for (std::size_t joint = 0; joint < kJointCount; ++joint) {
        joints[joint] = {onto_wrist * pose[joint].pose, pose[joint].radius_m};
    }
}

Quat yaw_pitch_roll(float yaw_deg, float pitch_deg, float roll_deg) {
    return Eigen::AngleAxisf(from_degrees(yaw_deg), Vec3::UnitY()) *
           Eigen::AngleAxisf(from_degrees(pitch_deg), Vec3::UnitX()) *
           Eigen::AngleAxisf(from_degrees(roll_deg), Vec3::UnitZ());
}

}  // namespace barehand::sim
