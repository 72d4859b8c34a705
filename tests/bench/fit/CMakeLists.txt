add_library(filter_probe MODULE probe.cpp)
target_link_libraries(filter_probe PRIVATE barehand_filter)
set_target_properties(filter_probe PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
