#pragma once

#include <vector>

#include "trace/trace_frame.h"

namespace barehand::test {

/// Replaces each hand's labels by offline rules that look at the raw joints both before and after each frame.
/// The labels are model-labelled: "trigger" for a tap with loose fingers, "squeeze" for a tight fist, and
/// "trigger?" or "squeeze?" where the hand is near enough to one that a press is no error.
void label_in_hindsight(std::vector<trace::Frame>& frames);

}  // namespace barehand::test
