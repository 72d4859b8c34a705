find_package(GTest REQUIRED)
include(GoogleTest)

# barehand_tests(NAME SOURCES... [USES targets...]) makes a GoogleTest program and registers its tests.
function(barehand_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 tests "" "" "USES")
    add_executable(${name} ${tests_UNPARSED_ARGUMENTS})
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(${name} PRIVATE barehand_options GTest::gmock GTest::gtest_main ${tests_USES})
    # Optimising test bodies costs far more in the build than it saves in the run.
    target_compile_options(${name} PRIVATE -O0)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST)
endfunction()

add_subdirectory(support)
add_subdirectory(unit)
add_subdirectory(install)
add_subdirectory(monado)
add_subdirectory(layer)
add_subdirectory(cli)
add_subdirectory(traces)
add_subdirectory(bench)
add_subdirectory(formats)
