target_sources(barehand_layer PRIVATE action_spaces.cpp attached_actions.cpp catalog.cpp device_probe.cpp
    eye_gaze.cpp probe_set.cpp real_controller.cpp recorded_device.cpp session_actions.cpp)
