find_package(rapidcheck REQUIRED)

barehand_tests(stress_tests game_app.cpp properties_test.cpp script.cpp soak_test.cpp threads_test.cpp
    USES barehand_test_support rapidcheck)
barehand_tests(press_tests control_scripts.cpp presses_test.cpp tracker_faults.cpp USES barehand_test_core barehand_test_support)
