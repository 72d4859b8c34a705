option(BAREHAND_FUZZ "Instrument the readers for libFuzzer, which needs Clang" OFF)

# Without that option this target is never built, and is there for clang-tidy.
add_executable(reader_fuzzer EXCLUDE_FROM_ALL config_target.cpp main.cpp mutate.cpp trace_target.cpp)
target_include_directories(reader_fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(reader_fuzzer PRIVATE barehand_process barehand_settings barehand_trace)
target_compile_definitions(reader_fuzzer PRIVATE BAREHAND_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(reader_fuzzer PRIVATE -O0)

if(BAREHAND_FUZZ)
    target_link_options(reader_fuzzer PRIVATE -fsanitize=fuzzer)
    target_compile_options(barehand_settings PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
    target_compile_options(barehand_trace PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
endif()
