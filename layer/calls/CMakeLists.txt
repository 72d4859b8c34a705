target_sources(barehand_layer PRIVATE action_calls.cpp frame_calls.cpp hand_calls.cpp instance_calls.cpp
    session_calls.cpp source_calls.cpp space_calls.cpp)
