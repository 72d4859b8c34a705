find_package(rapidcheck REQUIRED)

barehand_tests(stress_tests gamer.cpp properties_test.cpp script.cpp soak_test.cpp threads_test.cpp
    USES barehand_test_support rapidcheck)
