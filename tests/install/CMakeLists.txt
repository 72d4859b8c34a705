add_test(NAME Install.replays_after_moving
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/moved-prefix ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR})

add_test(NAME Install.layer_is_self_contained
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/self-contained $<TARGET_FILE:barehand_layer>
        xrNegotiateLoaderApiLayerInterface)
add_test(NAME Install.replay_runtime_is_self_contained
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/self-contained $<TARGET_FILE:barehand_replay_runtime>
        xrNegotiateLoaderRuntimeInterface)

add_test(NAME Install.openxr_headers
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/openxr-headers ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR})
