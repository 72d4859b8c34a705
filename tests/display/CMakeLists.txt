find_library(VULKAN_LIBRARY vulkan REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)

# The layer finds Vulkan by its library's name, so the spy has that name.
file(REAL_PATH ${VULKAN_LIBRARY} vulkan_loader)
add_library(vulkan_spy SHARED vulkan_spy.cpp)
target_include_directories(vulkan_spy PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(vulkan_spy PRIVATE barehand_options ${CMAKE_DL_LIBS})
target_compile_definitions(vulkan_spy PRIVATE BAREHAND_VULKAN_LOADER="${vulkan_loader}")
set_target_properties(vulkan_spy PROPERTIES
    OUTPUT_NAME vulkan SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/spy)

# Each device includes openxr_platform.h for its own API, so they cannot be compiled as one file.
barehand_module(test_devices graphical_game.cpp opengl_device.cpp vulkan_device.cpp
    USES barehand_app barehand_test_player)
target_compile_options(barehand_test_devices PRIVATE -O1)
set_target_properties(barehand_test_devices PROPERTIES UNITY_BUILD OFF)

barehand_tests(display_tests display_test.cpp seen_test.cpp worked_test.cpp
    USES barehand_test_devices barehand_test_support vulkan_spy OpenGL::OpenGL OpenGL::EGL
        nlohmann_json::nlohmann_json)
