target_sources(barehand_layer PRIVATE atlas.cpp display.cpp overlay_thread.cpp)

# Each of these includes openxr_platform.h for its own API, so they cannot be compiled as one file.
barehand_module(graphics graphics.cpp opengl.cpp opengl_context.cpp vulkan.cpp
    USES barehand_platform openxr_headers vulkan_headers opengl_headers)
if(WIN32)
    target_sources(barehand_graphics PRIVATE windows/direct3d_11.cpp windows/direct3d_12.cpp)
else()
    target_link_libraries(barehand_graphics PRIVATE egl_headers)
endif()
set_target_properties(barehand_graphics PROPERTIES UNITY_BUILD OFF)
target_include_directories(barehand_graphics PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(barehand_layer PRIVATE barehand_graphics barehand_ui)
