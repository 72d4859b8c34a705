#pragma once

#include <vector>

#include "trace/trace_frame.h"

namespace barehand::test {

/// Replaces each hand's labels with what it plainly did, judged from the raw joints before and after. These
/// are model-labelled: "trigger" for a tap with loose fingers, "squeeze" for a tight fist, and "trigger?" or
/// "squeeze?" where the hand is near enough to one that a press is no error.
void label_in_hindsight(std::vector<trace::Frame>& frames);

}  // namespace barehand::test
