barehand_module(simulator simulator/anatomy.cpp simulator/shapes.cpp simulator/actor.cpp simulator/story.cpp
    simulator/map_story.cpp USES barehand_trace)

barehand_module(habits habits.cpp USES fmt::fmt-header-only)

add_library(barehand_replay_runtime MODULE
    runtime/action_setup.cpp runtime/action_state.cpp runtime/disguises.cpp runtime/entry.cpp
    runtime/finger_inputs.cpp
    runtime/frames.cpp runtime/hands.cpp runtime/instance.cpp runtime/paths.cpp runtime/player.cpp
    runtime/session.cpp runtime/spaces.cpp runtime/sync.cpp runtime/system.cpp)
target_link_libraries(barehand_replay_runtime PRIVATE barehand_habits barehand_simulator openxr_headers)
target_compile_definitions(barehand_replay_runtime PRIVATE XR_NO_PROTOTYPES XR_USE_TIMESPEC)
barehand_guest_library(barehand_replay_runtime xrNegotiateLoaderRuntimeInterface)

set(runtime_manifest ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/replay_runtime.json)
file(GENERATE OUTPUT ${runtime_manifest} INPUT runtime/manifest.json.in)
install(FILES ${runtime_manifest} DESTINATION ${BAREHAND_PRIVATE_DIR})
