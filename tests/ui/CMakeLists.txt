barehand_tests(ui_tests calibration_test.cpp legibility_test.cpp marks_test.cpp menu_test.cpp notices_test.cpp
    saving_test.cpp USES barehand_test_player barehand_test_core barehand_test_support)
add_dependencies(ui_tests barehand)
# The linker keeps the first copy of each inline function, and these play minutes of frames.
target_compile_options(ui_tests PRIVATE -O1)

add_executable(screens screens.cpp eye_view.cpp)
target_link_libraries(screens PRIVATE barehand_test_player barehand_test_support)
target_compile_options(screens PRIVATE -O1)
set_target_properties(screens PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
