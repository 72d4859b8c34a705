barehand_tests(hand_tests pose_test.cpp USES barehand_hand)
barehand_tests(filter_tests
    filter_run.cpp filter_smoothing_test.cpp filter_quality_test.cpp filter_coasting_test.cpp filter_methods_test.cpp
    filter_properties_test.cpp
    USES barehand_filter barehand_simulator)
barehand_tests(settings_tests arm_model_test.cpp profiles_test.cpp settings_test.cpp
    damaged_files_test.cpp layering_test.cpp no_effect_test.cpp settings_limits_test.cpp watcher_test.cpp
    USES barehand_settings barehand_test_support nlohmann_json::nlohmann_json)
barehand_tests(replay_tests runtime_actions_test.cpp runtime_test.cpp simulator_test.cpp trace_test.cpp
    USES barehand_quirks barehand_test_support)
barehand_tests(intent_tests feature_filter_test.cpp intent_test.cpp score_test.cpp source_test.cpp stored_test.cpp
    USES barehand_test_core barehand_test_support)
barehand_tests(pointing_tests body_test.cpp gaze_test.cpp hold_test.cpp USES barehand_test_core barehand_test_support)
barehand_tests(link_tests link_test.cpp USES barehand_link barehand_test_support)
