#pragma once

#include <string>
#include <vector>

#include "core/pipeline/pipeline_params.h"
#include "tools/cli/teach/held_shape.h"

namespace barehand::cli {

struct Collision {
    std::string gesture;  // empty for a hand at rest
    std::string warning;
};

/// What else the shape would be taken for: other templates, gestures that are bound, and a hand at rest.
std::vector<Collision> find_collisions(const std::string& name, const HeldShape& shape, double within_deg,
                                       const PipelineParams& params);

}  // namespace barehand::cli
