barehand_tests(config_tests combined_presets_test.cpp config_test.cpp live_config_test.cpp per_app_test.cpp recipes_test.cpp
    USES barehand_test_support)
barehand_tests(layer_tests
    actions_test.cpp aim_test.cpp default_map_test.cpp joints_test.cpp loading_test.cpp poses_test.cpp
    sources_test.cpp throw_test.cpp tracker_test.cpp
    hard_trackers_test.cpp runtimes_test.cpp
    USES barehand_test_support)
barehand_tests(gesture_tests
    bindings_test.cpp cockpit_test.cpp commands_test.cpp conditions_test.cpp holds_test.cpp meant_test.cpp
    one_handed_test.cpp openvr_test.cpp presets_test.cpp shipped_gestures_test.cpp sticks_test.cpp timing_test.cpp
    transitions_test.cpp
    USES barehand_test_support)

add_library(layer_below MODULE layer_below.cpp)
target_include_directories(layer_below PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(layer_below PRIVATE barehand_options openxr_headers)
set_target_properties(layer_below PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_dependencies(layer_tests layer_below)
target_compile_definitions(layer_tests PRIVATE LAYER_BELOW="$<TARGET_FILE:layer_below>"
    SHIM_FILE="shim/${CMAKE_SYSTEM_PROCESSOR}/libbarehand_shim.so")
