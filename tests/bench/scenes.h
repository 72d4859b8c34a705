#pragma once

#include <string>

#include "tools/simulator/story.h"

namespace barehand::bench {

/// Ten seconds of two noisy simulated hands that never leave view, and reach, pinch, drag, grab and throw.
/// They end as they began, so the frames can be played in a loop.
sim::Story busy_hands();

/// A configuration that has the default one's gestures and bindings `copies` times over.
std::string multiplied_defaults(int copies);

/// The process's resident memory.
double resident_kb();

}  // namespace barehand::bench
