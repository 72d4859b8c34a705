barehand_tests(cli_tests command.cpp expect_test.cpp replay_test.cpp run_test.cpp
    config_command_test.cpp doctor_test.cpp install_test.cpp user_home.cpp teach_test.cpp calibrate_test.cpp
    USES barehand_test_support)
add_dependencies(cli_tests barehand)
target_sources(cli_tests PRIVATE output_test.cpp record_command_test.cpp record_test.cpp
    score_test.cpp several_apps_test.cpp view_test.cpp watch_test.cpp)
target_link_libraries(cli_tests PRIVATE barehand_link)
add_executable(simulated_game simulated_game.cpp)
target_link_libraries(simulated_game PRIVATE barehand_app barehand_simulator)
set_target_properties(simulated_game PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
add_dependencies(cli_tests layer_below simulated_game)
target_compile_definitions(cli_tests PRIVATE LAYER_BELOW="$<TARGET_FILE:layer_below>")
