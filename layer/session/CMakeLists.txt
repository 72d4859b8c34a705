target_sources(barehand_layer PRIVATE instance.cpp moved_layers.cpp profile_log.cpp registry.cpp resolver.cpp
    session.cpp)
