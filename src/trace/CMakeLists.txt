barehand_module(trace decode.cpp field.cpp reader.cpp trace_frame.cpp writer.cpp
    USES barehand_hand barehand_platform nlohmann_json::nlohmann_json)
# By its usual limits GCC makes calls for each character that the JSON parser reads. The last option is for
# clang-tidy, which is given the same ones.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_compile_options(barehand_trace PRIVATE --param=max-inline-insns-auto=200
        --param=max-inline-insns-single=400 --param=inline-unit-growth=200 -Wno-unused-command-line-argument)
    # With so much inlined, GCC 14 warns of a path in fmt 10 that is never taken.
    target_compile_options(barehand_trace PRIVATE -Wno-array-bounds)
endif()

add_subdirectory(recording)
