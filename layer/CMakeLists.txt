add_library(barehand_layer MODULE)
target_include_directories(barehand_layer PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(barehand_layer PRIVATE barehand_link barehand_settings openxr_headers)
barehand_guest_library(barehand_layer xrNegotiateLoaderApiLayerInterface)

foreach(folder runtime spaces hands actions display session calls loader)
    add_subdirectory(${folder})
endforeach()
