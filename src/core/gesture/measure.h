#pragma once

#include <optional>
#include <variant>

#include "core/gesture/scene.h"

// The quantities that a condition can compare with its thresholds.
namespace barehand {

/// Radians, of the least curled of the fingers or of their mean.
struct CurlMeasure {
    enum class Part { kFull, kBase, kTip };
    FingerMask fingers;
    Part part = Part::kFull;
    bool mean = false;
    std::optional<Finger> beyond;  // count only the curl in excess of this finger's
};

/// Radians a second at which the fingers close, on average.
struct ClosingMeasure {
    FingerMask fingers;
};

/// Radians to the next finger, for the least spread of the fingers.
struct SpreadMeasure {
    FingerMask fingers;
};

/// Metres from skin to skin.
struct DistanceMeasure {
    JointId from = kThumbTip;
    JointId to = kIndexTip;
    bool to_other_hand = false;
};

struct Direction {
    // "Outward" is to the right for the right hand and to the left for the left.
    enum class Kind { kUp, kDown, kForward, kBackward, kOutward, kInward, kHead, kGaze, kOtherHand, kPoint };
    Kind kind = Kind::kUp;
    Anchor anchor = Anchor::kRoom;  // of the point
    Vec3 point_m = Vec3::Zero();
};

/// Radians by which an axis of the hand misses its relation to a direction.
struct FacingMeasure {
    enum class Axis { kPalmSide, kThumbSide, kKnuckles, kIndexFinger };
    enum class Relation { kAligned, kOpposite, kPerpendicular };
    Axis axis = Axis::kPalmSide;
    Direction toward;
    Relation relation = Relation::kAligned;
};

/// Metres by which a joint lies outside a box; negative inside it.
struct ZoneMeasure {
    JointId joint = kPalm;
    Anchor anchor = Anchor::kBody;
    Eigen::AlignedBox3f box_m;
};

/// Radians between the gaze and the line from the head to a joint.
struct ViewMeasure {
    JointId joint = kPalm;
};

/// Metres a second.
struct SpeedMeasure {
    JointId joint = kPalm;
    std::optional<Direction> toward;  // count only the movement this way
};

/// Radians a second at which the wrist swings the fingers toward a direction, if that is most of its turn.
struct FlickMeasure {
    Direction toward;
};

/// Radians between the hand's bones and a template's, in the finger that matches worst.
struct TemplateMeasure {
    BoneDirections bones;
    FingerMask fingers;
};

using Measure = std::variant<CurlMeasure, ClosingMeasure, SpreadMeasure, DistanceMeasure, FacingMeasure,
                             ZoneMeasure, ViewMeasure, SpeedMeasure, FlickMeasure, TemplateMeasure>;

/// None where the measure needs a head pose and there is none.
std::optional<float> take(const Measure& measure, const Scene& scene);

/// What a template measures, for a hand with these bones.
float mismatch_rad(const TemplateMeasure& measure, const BoneDirections& bones);

bool needs_other_hand(const Measure& measure);

}  // namespace barehand
