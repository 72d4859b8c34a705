barehand_module(trace decode.cpp field.cpp frame.cpp reader.cpp writer.cpp
    USES barehand_hand barehand_platform nlohmann_json::nlohmann_json)
# By its usual limits GCC makes a call for each character that the JSON parser reads, which costs a quarter
# of the time.
target_compile_options(barehand_trace PRIVATE
    "$<$<CXX_COMPILER_ID:GNU>:--param=max-inline-insns-auto=200;--param=max-inline-insns-single=400>")
