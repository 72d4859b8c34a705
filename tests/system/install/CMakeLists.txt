add_test(NAME Install.replays_after_moving
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/moved-prefix ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR})

add_test(NAME Install.layer_is_self_contained
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/self-contained $<TARGET_FILE:barehand_layer>
        xrNegotiateLoaderApiLayerInterface)
add_test(NAME Install.layer_has_no_static_destructors
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/no-static-destructors $<TARGET_FILE:barehand_layer>)
add_test(NAME Install.replay_runtime_is_self_contained
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/self-contained $<TARGET_FILE:barehand_replay_runtime>
        xrNegotiateLoaderRuntimeInterface)

add_test(NAME Install.openxr_headers
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/openxr-headers ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR})

add_test(NAME Install.from_a_clone
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/from-clone ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR})
set_tests_properties(Install.from_a_clone PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 1800)

add_test(NAME Packages.make COMMAND ${CMAKE_CPACK_COMMAND} --config ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
set_tests_properties(Packages.make PROPERTIES FIXTURES_SETUP packages)

find_program(BAREHAND_PYTHON python3 HINTS /usr/bin)
add_test(NAME Packages.tarball COMMAND ${BAREHAND_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/packages_test.py)
set_tests_properties(Packages.tarball PROPERTIES
    FIXTURES_REQUIRED packages ENVIRONMENT BAREHAND_PACKAGES=${PROJECT_BINARY_DIR}/packages)

# barehand_bare_runtime(SYSTEM FLAG...) makes SYSTEM.json, a runtime for one of the systems of other-systems.
function(barehand_bare_runtime system)
    add_library(bare_runtime_${system} MODULE bare_runtime.cpp)
    barehand_bare_library(bare_runtime_${system} ${ARGN})
    set_target_properties(bare_runtime_${system} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    file(CONFIGURE OUTPUT ${system}.json CONTENT
        [[{"file_format_version": "1.0.0", "runtime": {"library_path": "./libbare_runtime_${system}.so"}}]])
endfunction()

if(TARGET barehand_shim_i686 AND EXISTS /etc/debian_version)
    barehand_bare_runtime(32-bit -m32)
    barehand_bare_runtime(old-libc)
    add_test(NAME Packages.other_systems
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/other-systems ${CMAKE_CURRENT_BINARY_DIR}/systems)
    set_tests_properties(Packages.other_systems PROPERTIES FIXTURES_SETUP other_systems)
    add_test(NAME Packages.other_apps
        COMMAND ${BAREHAND_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/other_apps_test.py ${PROJECT_BINARY_DIR})
    set_tests_properties(Packages.other_apps PROPERTIES FIXTURES_REQUIRED "packages;other_systems")
endif()
