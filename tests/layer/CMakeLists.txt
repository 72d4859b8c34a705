barehand_tests(layer_tests
    actions_test.cpp aim_test.cpp config_test.cpp default_map_test.cpp joints_test.cpp loading_test.cpp poses_test.cpp
    sources_test.cpp throw_test.cpp tracker_test.cpp
    USES barehand_test_support)
