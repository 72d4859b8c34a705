barehand_module(quirks quirks.cpp USES fmt::fmt-header-only)

add_library(barehand_replay_runtime MODULE
    action_setup.cpp action_state.cpp hand_quirks.cpp entry.cpp finger_inputs.cpp frames.cpp hands.cpp instance.cpp
    paths.cpp playhead.cpp session.cpp spaces.cpp swapchains.cpp sync.cpp system.cpp)
target_link_libraries(barehand_replay_runtime PRIVATE barehand_quirks barehand_simulator openxr_headers)
target_compile_definitions(barehand_replay_runtime PRIVATE XR_NO_PROTOTYPES XR_USE_TIMESPEC)
barehand_guest_library(barehand_replay_runtime xrNegotiateLoaderRuntimeInterface)

set(runtime_manifest ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/replay_runtime.json)
file(GENERATE OUTPUT ${runtime_manifest} INPUT manifest.json.in)
install(FILES ${runtime_manifest} DESTINATION ${BAREHAND_PRIVATE_DIR})
