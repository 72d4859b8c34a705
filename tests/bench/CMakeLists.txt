find_package(benchmark REQUIRED)

barehand_module(bench_parts game.cpp scenes.cpp USES barehand_test_support nlohmann_json::nlohmann_json)
# The game's own work is the same with the layer on and off, and the rest is not timed.
target_compile_options(barehand_bench_parts PRIVATE -O0)

barehand_tests(cost_tests calls_down_test.cpp meters.cpp steady_frame_test.cpp USES barehand_bench_parts)

add_executable(frame_bench frame_bench.cpp)
# The filter comes first, so that the linker keeps its optimised copies of inline functions.
target_link_libraries(frame_bench PRIVATE barehand_filter barehand_bench_parts benchmark::benchmark)
add_executable(monado_bench monado_bench.cpp)
target_link_libraries(monado_bench PRIVATE barehand_bench_parts)
add_executable(display_bench display_bench.cpp)
target_link_libraries(display_bench PRIVATE
    barehand_test_devices barehand_test_support nlohmann_json::nlohmann_json ${VULKAN_LIBRARY})
target_compile_options(display_bench PRIVATE -O0)
set_target_properties(display_bench frame_bench monado_bench PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

# These two do not depend on how busy the machine is. The budgets are for the optimised build.
if(CMAKE_BUILD_TYPE STREQUAL Release)
    foreach(measure instructions memory)
        add_test(NAME Cost.${measure}
            COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/cost.py ${PROJECT_BINARY_DIR} ${measure})
    endforeach()
endif()
barehand_root_test(frame_cost python3 ${PROJECT_SOURCE_DIR}/tests/system/monado/frame_cost.py)
