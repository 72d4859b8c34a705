target_sources(barehand_layer PRIVATE app_space.cpp fixed_spaces.cpp located.cpp published_frame.cpp
    space_resolver.cpp world.cpp)
