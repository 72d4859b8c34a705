barehand_module(trace frame.cpp fields.cpp reader.cpp writer.cpp
    USES barehand_hand barehand_platform nlohmann_json::nlohmann_json)
