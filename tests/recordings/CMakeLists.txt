barehand_tests(recording_tests clips_test.cpp hindsight.cpp one_handed_test.cpp openvr_test.cpp presses_test.cpp
    USES barehand_test_core barehand_test_support)
