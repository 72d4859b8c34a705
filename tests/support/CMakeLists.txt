barehand_module(test_support sandbox.cpp seen.cpp test_app.cpp USES barehand_app barehand_simulator GTest::gmock)
target_include_directories(barehand_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(barehand_test_support PRIVATE
    BAREHAND_BUILD_DIR="${PROJECT_BINARY_DIR}" BAREHAND_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(barehand_test_support PRIVATE -O0)
if(TARGET barehand_layer)
    add_dependencies(barehand_test_support barehand_layer)
endif()
