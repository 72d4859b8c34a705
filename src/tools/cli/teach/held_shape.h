#pragma once

#include <vector>

#include "core/hand/shape.h"

namespace barehand::cli {

struct ShapeSample {
    double time_s = 0;
    BoneDirections bones;
    Joints joints;
};

/// The shape that a hand held for the longest time in total.
struct HeldShape {
    Side side = kLeft;
    BoneDirections bones;  // The mean of the samples that have this shape.
    ShapeSample example;   // The sample nearest to that mean.
    std::size_t count = 0;
    double share = 0;  // `count` as a fraction of all the samples.
    double from_s = 0;
    double to_s = 0;
};

/// Finds the most common shape. There must be at least one sample.
HeldShape find_held_shape(Side side, const std::vector<ShapeSample>& samples);

/// The difference between two shapes, as a template condition measures it.
float degrees_apart(const BoneDirections& first, const BoneDirections& second);
float degrees_from_rest(const BoneDirections& bones);

}  // namespace barehand::cli
