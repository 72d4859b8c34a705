#pragma once

#include <bitset>

#include "core/hand/skeleton.h"

// Features of a hand's shape. They use joint positions where they can, because trackers agree on those better
// than on orientations.
namespace barehand {

/// How far a finger is bent; zero when straight.
struct Curl {
    float base_rad = 0;  // at the knuckle
    float tip_rad = 0;   // at the outer joints: two on a finger, one on the thumb

    [[nodiscard]] float full_rad() const { return base_rad + tip_rad; }
};

using Curls = std::array<Curl, kFingerCount>;

using FingerMask = std::bitset<kFingerCount>;

Curls curls_of(const Joints& joints);
/// The mean full curl of the three fingers that close on a handle.
float grasp_curl_rad(const Joints& joints);

/// The distance between two joints' surfaces. It is negative where their spheres overlap.
inline float gap_m(const Joints& first_hand, JointId first, const Joints& second_hand, JointId second) {
    return (first_hand[first].pose.position - second_hand[second].pose.position).norm() -
           usable_radius_m(first_hand, first) - usable_radius_m(second_hand, second);
}

/// The angle from a finger to its neighbour on the little finger's side, in the plane of the palm.
float spread_rad(const Joints& joints, Finger finger);

/// A hand's shape whatever its size: the directions of each finger's three outer bones in the palm's frame.
/// A left hand's are mirrored, so that one set of numbers describes a pose of either hand.
using BoneDirections = Eigen::Matrix<float, 3, 3 * kFingerCount>;

BoneDirections bone_directions(const Joints& joints, Side side);

}  // namespace barehand
