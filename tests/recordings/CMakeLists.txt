barehand_tests(recording_tests clips_test.cpp hindsight.cpp presses_test.cpp
    USES barehand_test_core barehand_test_support)
