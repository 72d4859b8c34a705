#include "core/gesture/measure.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace barehand {
namespace {

template <typename PerFinger>
float min_over(const FingerMask& fingers, PerFinger value_of) {
    float minimum = std::numeric_limits<float>::max();
    for (const Finger finger : kFingers) {
        minimum = fingers[finger] ? std::min(minimum, value_of(finger)) : minimum;
    }
    return minimum;
}

template <typename PerFinger>
float mean_over(const FingerMask& fingers, PerFinger value_of) {
    float sum = 0;
    float count = 0;
    for (const Finger finger : kFingers) {
        if (fingers[finger]) {
            sum += value_of(finger);
            ++count;
        }
    }
    return sum / count;
}

/// The direction in world space, or nothing if it needs a head pose and there is none.
std::optional<Vec3> unit_vector(const Direction& direction, const Scene& scene) {
    using Kind = Direction::Kind;
    const Vec3& palm = scene.hand.joints[kPalm].pose.position;
    const auto along = [](const std::optional<Pose>& frame, const Vec3& axis) {
        return frame ? std::optional<Vec3>(frame->orientation * axis) : std::nullopt;
    };
    const auto toward = [&](const std::optional<Pose>& frame, const Vec3& point) {
        return frame ? std::optional<Vec3>((*frame * point - palm).normalized()) : std::nullopt;
    };
    switch (direction.kind) {
        case Kind::kUp:
            return Vec3(0, 1, 0);
        case Kind::kDown:
            return Vec3(0, -1, 0);
        case Kind::kForward:
            return along(scene.torso, {0, 0, -1});
        case Kind::kBackward:
            return along(scene.torso, {0, 0, 1});
        case Kind::kOutward:
            return along(scene.torso, {mirror_sign(scene.side), 0, 0});
        case Kind::kInward:
            return along(scene.torso, {-mirror_sign(scene.side), 0, 0});
        case Kind::kGaze:
            return along(scene.head, {0, 0, -1});
        case Kind::kHead:
            return toward(scene.head, Vec3::Zero());
        case Kind::kOtherHand:
            return toward(scene.other_hand.joints[kPalm].pose, Vec3::Zero());
        case Kind::kPoint:
            break;
    }
    return toward(frame_of(direction.anchor, scene),
                  mirrored_in(direction.anchor, scene.side, direction.point_m));
}

/// The hand's axis in world space. It need not have unit length.
Vec3 axis_of(FacingMeasure::Axis axis, const Scene& scene) {
    const Joints& joints = scene.hand.joints;
    switch (axis) {
        case FacingMeasure::Axis::kPalmSide:
            return joints[kPalm].pose.orientation * Vec3(0, -1, 0);
        case FacingMeasure::Axis::kThumbSide:
            return joints[kPalm].pose.orientation * Vec3(-mirror_sign(scene.side), 0, 0);
        case FacingMeasure::Axis::kKnuckles:
            return forward_of(joints[kPalm].pose.orientation);
        case FacingMeasure::Axis::kIndexFinger:
            break;
    }
    return joints[kIndexTip].pose.position - joints[kIndexProximal].pose.position;
}

// One overload of compute() for each kind of measure.

std::optional<float> compute(const CurlMeasure& measure, const Scene& scene) {
    const auto curl_rad = [&](Finger finger) {
        const Curl& curl = scene.features.curls()[finger];
        return measure.part == CurlMeasure::Part::kFull   ? curl.full_rad()
               : measure.part == CurlMeasure::Part::kBase ? curl.base_rad
                                                          : curl.tip_rad;
    };
    return (measure.mean ? mean_over(measure.fingers, curl_rad) : min_over(measure.fingers, curl_rad)) -
           (measure.beyond ? curl_rad(*measure.beyond) : 0);
}

std::optional<float> compute(const ClosingMeasure& measure, const Scene& scene) {
    return mean_over(measure.fingers,
                     [&](Finger finger) { return scene.features.curl_rate_rad_per_s(finger); });
}

std::optional<float> compute(const SpreadMeasure& measure, const Scene& scene) {
    return min_over(measure.fingers, [&](Finger finger) { return spread_rad(scene.hand.joints, finger); });
}

std::optional<float> compute(const DistanceMeasure& measure, const Scene& scene) {
    const MovingHand& target = measure.to_other_hand ? scene.other_hand : scene.hand;
    return gap_m(scene.hand.joints, measure.from, target.joints, measure.to);
}

std::optional<float> compute(const FacingMeasure& measure, const Scene& scene) {
    const std::optional<Vec3> direction = unit_vector(measure.toward, scene);
    if (!direction) {
        return std::nullopt;
    }
    const float wanted_rad = measure.relation == FacingMeasure::Relation::kAligned    ? 0
                             : measure.relation == FacingMeasure::Relation::kOpposite ? kPi
                                                                                      : kPi / 2;
    return std::abs(angle_between(axis_of(measure.axis, scene), *direction) - wanted_rad);
}

std::optional<float> compute(const ZoneMeasure& measure, const Scene& scene) {
    const std::optional<Pose> frame = frame_of(measure.anchor, scene);
    if (!frame) {
        return std::nullopt;
    }
    const Vec3 offset = scene.hand.joints[measure.joint].pose.position - frame->position;
    const Vec3 point = mirrored_in(measure.anchor, scene.side, frame->orientation.conjugate() * offset);
    return (measure.box_m.min() - point).cwiseMax(point - measure.box_m.max()).maxCoeff();
}

std::optional<float> compute(const ViewMeasure& measure, const Scene& scene) {
    if (!scene.head) {
        return std::nullopt;
    }
    return angle_between(forward_of(scene.head->orientation),
                         scene.hand.joints[measure.joint].pose.position - scene.head->position);
}

std::optional<float> compute(const SpeedMeasure& measure, const Scene& scene) {
    const Vec3& velocity = scene.hand.velocities[measure.joint].linear;
    if (!measure.toward) {
        return velocity.norm();
    }
    const std::optional<Vec3> direction = unit_vector(*measure.toward, scene);
    return direction ? std::optional(velocity.dot(*direction)) : std::nullopt;
}

std::optional<float> compute(const FlickMeasure& measure, const Scene& scene) {
    constexpr float kMinFractionOfRotation = 0.7F;
    const std::optional<Vec3> direction = unit_vector(measure.toward, scene);
    if (!direction) {
        return std::nullopt;
    }
    const Vec3& angular_velocity = scene.hand.velocities[kWrist].angular;
    const Vec3 hinge = forward_of(scene.hand.joints[kWrist].pose.orientation).cross(*direction).normalized();
    const float rate = angular_velocity.dot(hinge);
    return rate >= kMinFractionOfRotation * angular_velocity.norm() ? rate : 0;
}

std::optional<float> compute(const TemplateMeasure& measure, const Scene& scene) {
    return mismatch_rad(measure, bone_directions(scene.hand.joints, scene.side));
}

bool is_other_hand(const Direction& direction) { return direction.kind == Direction::Kind::kOtherHand; }

}  // namespace

std::optional<float> compute_measure(const Measure& measure, const Scene& scene) {
    return std::visit([&](const auto& kind) { return compute(kind, scene); }, measure);
}

float mismatch_rad(const TemplateMeasure& measure, const BoneDirections& bones) {
    const Eigen::Matrix<float, 1, 3 * kFingerCount> cosines =
        bones.cwiseProduct(measure.bones).colwise().sum();
    // The mean cosine of a finger's three bones is lowest for the finger that matches worst.
    const float worst = min_over(measure.fingers, [&](Finger finger) {
        return cosines.segment<3>(static_cast<Eigen::Index>(3 * finger)).mean();
    });
    return std::acos(std::clamp(worst, -1.0F, 1.0F));
}

bool needs_other_hand(const Measure& measure) {
    if (const auto* distance = std::get_if<DistanceMeasure>(&measure)) {
        return distance->to_other_hand;
    }
    if (const auto* facing = std::get_if<FacingMeasure>(&measure)) {
        return is_other_hand(facing->toward);
    }
    if (const auto* speed = std::get_if<SpeedMeasure>(&measure)) {
        return speed->toward && is_other_hand(*speed->toward);
    }
    const auto* flick = std::get_if<FlickMeasure>(&measure);
    return flick != nullptr && is_other_hand(flick->toward);
}

}  // namespace barehand
