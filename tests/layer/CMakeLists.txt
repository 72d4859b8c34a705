barehand_tests(config_tests config_test.cpp live_config_test.cpp per_app_test.cpp recipes_test.cpp
    USES barehand_test_support)
barehand_tests(layer_tests
    actions_test.cpp aim_test.cpp default_map_test.cpp joints_test.cpp loading_test.cpp poses_test.cpp
    sources_test.cpp throw_test.cpp tracker_test.cpp
    USES barehand_test_support)
