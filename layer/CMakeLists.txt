add_library(barehand_layer MODULE
    action_calls.cpp catalog.cpp creation.cpp device_probe.cpp entry.cpp extension_choice.cpp extensions.cpp
    eye_gaze.cpp fixed_spaces.cpp frame_calls.cpp hand_calls.cpp instance.cpp instance_calls.cpp joint_answer.cpp
    moved_layers.cpp probe_set.cpp profile_log.cpp real_controller.cpp recorded_device.cpp registry.cpp resolver.cpp
    runtime.cpp runtime_actions.cpp sampler.cpp session.cpp session_actions.cpp session_calls.cpp source_calls.cpp
    space_calls.cpp world.cpp)
target_include_directories(barehand_layer PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(barehand_layer PRIVATE barehand_monitor barehand_settings openxr_headers)
barehand_guest_library(barehand_layer xrNegotiateLoaderApiLayerInterface)
