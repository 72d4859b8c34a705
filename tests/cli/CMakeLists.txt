barehand_tests(cli_tests command.cpp expect_test.cpp recordings_test.cpp replay_test.cpp run_test.cpp
    USES barehand_test_support)
add_dependencies(cli_tests barehand)
