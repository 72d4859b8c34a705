#pragma once

#include "settings/value.h"

// A new condition replaces the earlier one entirely. The exception is a measure that lacks required keys,
// which adjusts the earlier measure.
namespace barehand::settings {

bool states_a_whole_condition(const Json& gesture);
/// Removes from one hand's settings so far the keys that a plain JSON merge with `patch` would wrongly keep.
void prepare_conditions(Json& merged, const Json& patch);

}  // namespace barehand::settings
