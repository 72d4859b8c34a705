#pragma once

#include "settings/value.h"

// A condition replaces the one before it whole, unless it is a measure stated in part, which adjusts it.
namespace barehand::settings {

bool states_a_whole_condition(const Json& gesture);
/// Clears out of one hand's settings so far what a plain merge with `patch` would wrongly keep.
void prepare_conditions(Json& merged, const Json& patch);

}  // namespace barehand::settings
