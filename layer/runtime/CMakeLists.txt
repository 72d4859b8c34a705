target_sources(barehand_layer PRIVATE hidden_extensions.cpp runtime.cpp)
