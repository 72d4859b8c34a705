target_sources(barehand_layer PRIVATE frame_clock.cpp frame_submission.cpp hand_source.cpp instance.cpp
    moved_layers.cpp registry.cpp reporter.cpp session.cpp)
