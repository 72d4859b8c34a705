#include "core/hand/pose.h"

#include <cmath>

namespace barehand {

Quat from_rotation_vector(const Vec3& rotation) {
    return Quat(Eigen::AngleAxisf(rotation.norm(), rotation.normalized()));
}

Vec3 to_rotation_vector(const Quat& rotation) {
    const Eigen::AngleAxisf turn(rotation);
    return turn.angle() * turn.axis();
}

float angle_between(const Vec3& a, const Vec3& b) { return std::atan2(a.cross(b).norm(), a.dot(b)); }

Quat shortest_arc(const Vec3& from, const Vec3& to) {
    const float angle_rad = angle_between(from, to);
    const Vec3 axis = from.cross(to);
    if (angle_rad == 0 || from.isZero(0)) {
        return Quat::Identity();
    }
    // For opposite vectors, any perpendicular axis gives a shortest rotation.
    return Quat(
        Eigen::AngleAxisf(angle_rad, axis.squaredNorm() > 0 ? axis.normalized() : from.unitOrthogonal()));
}

[[gnu::flatten]] Quat look_along(const Vec3& direction, const Vec3& up) {
    constexpr float kMinSquaredLength = 1e-12F;
    if (direction.squaredNorm() < kMinSquaredLength) {
        return Quat::Identity();
    }
    const Vec3 back = -direction.normalized();
    Vec3 right = up.cross(back);
    right = right.squaredNorm() < kMinSquaredLength ? back.unitOrthogonal() : right.normalized();
    Eigen::Matrix3f axes;
    axes << right, back.cross(right), back;
    return Quat(axes).normalized();
}

Vec3 facing_of(const Eigen::Matrix3f& head, const Vec3& up) {
    // Looking down, the top of the head points where the nose did; looking up, the chin does.
    const Vec3 nose = -head.col(2);
    const float pitch_sine = nose.dot(up);
    const Vec3 ahead = nose - pitch_sine * pitch_sine * pitch_sine * head.col(1);
    return (ahead - up.dot(ahead) * up).normalized();
}

Quat heading_of(const Quat& head) {
    const Vec3 ahead = facing_of(head.toRotationMatrix(), Vec3::UnitY());
    return Quat(Eigen::AngleAxisf(std::atan2(-ahead.x(), -ahead.z()), Vec3::UnitY()));
}

Pose for_side(const Pose& right_hand_pose, Side side) {
    const float sign = mirror_sign(side);
    const auto& [q, p] = right_hand_pose;
    return {Quat(q.w(), q.x(), sign * q.y(), sign * q.z()), Vec3(sign * p.x(), p.y(), p.z())};
}

Pose interpolate(const Pose& from, const Pose& to, float fraction) {
    return {from.orientation.slerp(fraction, to.orientation).normalized(),
            from.position + fraction * (to.position - from.position)};
}

Motion interpolate(const Motion& from, const Motion& to, float fraction) {
    return {interpolate(from.pose, to.pose, fraction),
            {from.velocity.linear + fraction * (to.velocity.linear - from.velocity.linear),
             from.velocity.angular + fraction * (to.velocity.angular - from.velocity.angular)}};
}

Motion predict(const Motion& motion, Seconds ahead) {
    const Quat turn = from_rotation_vector(motion.velocity.angular * ahead.count());
    return {{(turn * motion.pose.orientation).normalized(),
             motion.pose.position + motion.velocity.linear * ahead.count()},
            motion.velocity};
}

Velocity velocity_between(const Pose& from, const Pose& to, Seconds elapsed) {
    return {(to.position - from.position) / elapsed.count(),
            to_rotation_vector(to.orientation * from.orientation.conjugate()) / elapsed.count()};
}

[[gnu::flatten]] Motion attached_to(const Motion& body, const Pose& offset) {
    if (offset.position.isZero(0)) {
        return {{body.pose.orientation * offset.orientation, body.pose.position}, body.velocity};
    }
    const Vec3 lever_arm = body.pose.orientation * offset.position;
    return {{body.pose.orientation * offset.orientation, body.pose.position + lever_arm},
            {body.velocity.linear + body.velocity.angular.cross(lever_arm), body.velocity.angular}};
}

[[gnu::flatten]] Motion relative_to(const Motion& base, const Motion& motion) {
    const Quat inverse_rotation = base.pose.orientation.conjugate();
    const Vec3 lever_arm = motion.pose.position - base.pose.position;
    const Velocity velocity{
        motion.velocity.linear - base.velocity.linear - base.velocity.angular.cross(lever_arm),
        motion.velocity.angular - base.velocity.angular};
    if (inverse_rotation.vec().isZero(0)) {
        return {{motion.pose.orientation, lever_arm}, velocity};
    }
    const Eigen::Matrix3f turn = inverse_rotation.toRotationMatrix();
    return {{inverse_rotation * motion.pose.orientation, turn * lever_arm},
            {turn * velocity.linear, turn * velocity.angular}};
}

}  // namespace barehand
