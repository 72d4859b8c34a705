#pragma once

#include <string>
#include <vector>

#include "core/pipeline/pipeline_params.h"
#include "tools/cli/teach/held_shape.h"

namespace barehand::cli {

struct Collision {
    std::string gesture;  // Empty for a collision with the relaxed hand.
    std::string warning;
};

/// Finds what a taught shape could be confused with: other templates, bound gestures, and a relaxed hand.
std::vector<Collision> find_collisions(const std::string& name, const HeldShape& shape, double within_deg,
                                       const PipelineParams& params);

}  // namespace barehand::cli
