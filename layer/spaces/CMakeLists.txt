target_sources(barehand_layer PRIVATE fixed_spaces.cpp world.cpp)
