target_sources(barehand_layer PRIVATE creation.cpp entry.cpp extension_choice.cpp)
