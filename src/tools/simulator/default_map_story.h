#pragma once

#include "tools/simulator/story.h"

namespace barehand::sim {

/// A script that makes each gesture of the default map in turn. While a gesture is held, the right hand is
/// labelled with its name.
Story default_map_story(std::uint32_t seed);

}  // namespace barehand::sim
