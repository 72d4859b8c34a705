#pragma once

#include "core/pipeline/pipeline_params.h"

namespace barehand::settings {

/// Fills in which gestures are evaluated, in what order, and which of them the start gate applies to. Throws
/// BadValue for a dependency cycle, after setting `side` to the hand that has it.
void schedule_gestures(PipelineParams& params, Side& side);

}  // namespace barehand::settings
