# The Windows build is tested from Linux, under Wine, by scripts/windows.
add_executable(game game.cpp)
target_link_libraries(game PRIVATE barehand_app barehand_simulator)
set_target_properties(game PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

set(display ${PROJECT_SOURCE_DIR}/tests/display)
add_executable(drawing_game drawing_game.cpp ${display}/graphical_game.cpp ${display}/opengl_device.cpp
    ${display}/windows/direct3d_devices.cpp ${PROJECT_SOURCE_DIR}/tests/support/simulated_player.cpp)
target_include_directories(drawing_game PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(drawing_game PRIVATE barehand_app barehand_simulator barehand_ui d3d11 d3d12 opengl32)
target_compile_options(drawing_game PRIVATE -O1)
# Each of these includes openxr_platform.h for its own API.
set_source_files_properties(${display}/opengl_device.cpp ${display}/windows/direct3d_devices.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(drawing_game PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
