barehand_tests(config_tests config_test.cpp live_config_test.cpp per_app_test.cpp recipes_test.cpp
    USES barehand_test_support)
barehand_tests(layer_tests
    actions_test.cpp aim_test.cpp default_map_test.cpp joints_test.cpp loading_test.cpp poses_test.cpp
    sources_test.cpp throw_test.cpp tracker_test.cpp
    hard_trackers_test.cpp runtimes_test.cpp
    USES barehand_test_support)
barehand_tests(gesture_tests
    bindings_test.cpp cockpit_test.cpp commands_test.cpp conditions_test.cpp holds_test.cpp meant_test.cpp
    openvr_test.cpp presets_test.cpp shipped_gestures_test.cpp sticks_test.cpp timing_test.cpp transitions_test.cpp
    USES barehand_test_support)
