#pragma once

#include <optional>
#include <variant>

#include "core/gesture/scene.h"

// A measure is a number computed from the scene, which a Comparison tests against thresholds. Each struct
// below holds the parameters of one kind of measure. docs/design/extending.md shows how to add one.
namespace barehand {

/// The curl of the least curled of the fingers, or their mean curl, in radians.
struct CurlMeasure {
    enum class Part { kFull, kBase, kTip };
    FingerMask fingers;
    Part part = Part::kFull;
    bool mean = false;
    std::optional<Finger> beyond;  // count only the curl in excess of this finger's
};

/// The fingers' mean rate of curl, in radians per second. It is negative while they open.
struct ClosingMeasure {
    FingerMask fingers;
};

/// The smallest angle between one of the fingers and its neighbour, in radians.
struct SpreadMeasure {
    FingerMask fingers;
};

/// The distance between the surfaces of two joints, in metres.
struct DistanceMeasure {
    JointId from = kThumbTip;
    JointId to = kIndexTip;
    bool to_other_hand = false;
};

/// A direction that a measure refers to. Up and down follow gravity; forward, backward, outward and inward
/// follow the torso. kGaze is the head's forward direction. The rest point from the palm to a target.
struct Direction {
    // "Outward" is to the right for the right hand and to the left for the left.
    enum class Kind { kUp, kDown, kForward, kBackward, kOutward, kInward, kHead, kGaze, kOtherHand, kPoint };
    Kind kind = Kind::kUp;
    Anchor anchor = Anchor::kRoom;  // the frame of `point_m`, for kPoint
    Vec3 point_m = Vec3::Zero();
};

/// The angle by which an axis of the hand deviates from being aligned with, opposite to or perpendicular to a
/// direction, in radians.
struct FacingMeasure {
    enum class Axis { kPalmSide, kThumbSide, kKnuckles, kIndexFinger };
    enum class Relation { kAligned, kOpposite, kPerpendicular };
    Axis axis = Axis::kPalmSide;
    Direction toward;
    Relation relation = Relation::kAligned;
};

/// How far a joint lies outside a box along its worst axis, in metres. It is negative inside the box.
struct ZoneMeasure {
    JointId joint = kPalm;
    Anchor anchor = Anchor::kBody;
    Eigen::AlignedBox3f box_m;
};

/// The angle between the head's forward direction and the line from the head to a joint, in radians.
struct ViewMeasure {
    JointId joint = kPalm;
};

/// A joint's speed, in metres per second.
struct SpeedMeasure {
    JointId joint = kPalm;
    std::optional<Direction> toward;  // if set, only the velocity's component in this direction counts
};

/// The angular speed at which the wrist swings the fingers toward a direction, in radians per second. It is 0
/// unless that swing is most of the wrist's rotation.
struct FlickMeasure {
    Direction toward;
};

/// The angle between the hand's bones and a recorded shape's, for the finger that matches worst, in radians.
struct TemplateMeasure {
    BoneDirections bones;
    FingerMask fingers;
};

using Measure = std::variant<CurlMeasure, ClosingMeasure, SpreadMeasure, DistanceMeasure, FacingMeasure,
                             ZoneMeasure, ViewMeasure, SpeedMeasure, FlickMeasure, TemplateMeasure>;

/// Returns the measure's value, or nothing if it needs a head pose and there is none.
std::optional<float> compute_measure(const Measure& measure, const Scene& scene);

/// The value of a TemplateMeasure for a hand with these bone directions.
float mismatch_rad(const TemplateMeasure& measure, const BoneDirections& bones);

/// Whether the measure reads the other hand, and so is valid only while that hand is tracked.
bool needs_other_hand(const Measure& measure);

}  // namespace barehand
