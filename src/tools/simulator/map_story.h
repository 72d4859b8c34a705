#pragma once

#include "tools/simulator/story.h"

namespace barehand::sim {

/// Each gesture of the default map in turn. While one is held, its name is the right hand's label.
Story default_map_story(std::uint32_t seed);

}  // namespace barehand::sim
