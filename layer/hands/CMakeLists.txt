target_sources(barehand_layer PRIVATE app_trackers.cpp joint_answer.cpp own_trackers.cpp)
