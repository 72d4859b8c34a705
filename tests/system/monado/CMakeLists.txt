add_test(NAME Monado.root COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/make-root)
set_tests_properties(Monado.root PROPERTIES
    FIXTURES_SETUP monado_root SKIP_RETURN_CODE 77 LABELS monado TIMEOUT 1800)

# barehand_root_test(NAME COMMAND...) runs the command in the Debian 13 root, with BAREHAND naming the command
# under test. Rendering in software takes every core, so these run one at a time.
function(barehand_root_test name)
    add_test(NAME Monado.${name} COMMAND ${PROJECT_SOURCE_DIR}/tests/system/monado/in-root ${PROJECT_BINARY_DIR}
        env BAREHAND=${PROJECT_BINARY_DIR}/bin/barehand ${ARGN})
    set_tests_properties(Monado.${name} PROPERTIES
        FIXTURES_REQUIRED monado_root SKIP_RETURN_CODE 77 LABELS monado RESOURCE_LOCK monado TIMEOUT 600)
endfunction()

# barehand_monado_test(NAME COMMAND...) also starts a headless Monado for the command.
function(barehand_monado_test name)
    barehand_root_test(${name} python3 ${PROJECT_SOURCE_DIR}/tests/system/monado/monado.py ${ARGN})
endfunction()

barehand_monado_test(runtime_answers openxr_runtime_list)

barehand_root_test(deb python3 ${CMAKE_CURRENT_SOURCE_DIR}/deb_test.py Deb.test_the_package_drives_hello_xr)
set_property(TEST Monado.deb APPEND PROPERTY FIXTURES_REQUIRED packages)

# Made here so that it belongs to the user, who can then delete what a run as root leaves in it.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/screenshots)
set(hello_xr_test ${CMAKE_CURRENT_SOURCE_DIR}/hello_xr_test.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${hello_xr_test})
barehand_root_test(walkthrough python3 ${CMAKE_CURRENT_SOURCE_DIR}/walkthrough_test.py)
barehand_root_test(play python3 ${CMAKE_CURRENT_SOURCE_DIR}/play_test.py)
file(STRINGS ${hello_xr_test} definitions REGEX "def test_")
foreach(definition IN LISTS definitions)
    string(REGEX REPLACE ".*def test_([a-z0-9_]+).*" "\\1" case "${definition}")
    barehand_root_test(hello_xr.${case} python3 ${hello_xr_test} HelloXr.test_${case})
endforeach()

barehand_root_test(qt_xr_input python3 ${CMAKE_CURRENT_SOURCE_DIR}/xr_input_test.py)
barehand_root_test(blender python3 ${CMAKE_CURRENT_SOURCE_DIR}/blender_test.py)

add_executable(vulkan_game vulkan_game.cpp)
target_link_libraries(vulkan_game PRIVATE barehand_test_devices ${VULKAN_LIBRARY})
target_compile_options(vulkan_game PRIVATE -O0)
set_target_properties(vulkan_game PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
foreach(case NewUser Blender OlderVulkan)
    barehand_root_test(display.${case} python3 ${CMAKE_CURRENT_SOURCE_DIR}/display_test.py ${case})
endforeach()

# The root's loader is 1.1.47, and Debian 12's own is 1.0.20.
foreach(name contract layer)
    barehand_root_test(newer_loader.${name} ${PROJECT_BINARY_DIR}/tests/bin/${name}_tests --gtest_brief=1)
endforeach()
