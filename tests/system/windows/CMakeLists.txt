# The Windows build is tested from Linux, under Wine, by scripts/windows.
add_executable(game game.cpp)
target_link_libraries(game PRIVATE barehand_app barehand_simulator)
set_target_properties(game PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
