#pragma once

#include <vector>

#include "core/hand/shape.h"

namespace barehand::cli {

struct ShapeSample {
    double time_s = 0;
    BoneDirections bones;
    Joints joints;
};

/// The shape that a hand kept for longest.
struct HeldShape {
    Side side = kLeft;
    BoneDirections bones;  // the mean of the samples that have it
    ShapeSample example;   // the one nearest to that
    std::size_t count = 0;
    double share = 0;  // of all the samples
    double from_s = 0;
    double to_s = 0;
};

/// Needs at least one sample.
HeldShape find_held_shape(Side side, const std::vector<ShapeSample>& samples);

/// The angle that a template condition measures.
float degrees_apart(const BoneDirections& first, const BoneDirections& second);
float degrees_from_rest(const BoneDirections& bones);

}  // namespace barehand::cli
