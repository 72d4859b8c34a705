cmake_minimum_required(VERSION 3.25)
project(Barehand VERSION 0.1.0 DESCRIPTION "Play any OpenXR app with bare hands" LANGUAGES CXX)

option(BAREHAND_WERROR "Treat compiler warnings as errors" OFF)
option(BUILD_TESTING "Build the tests" ON)
option(CMAKE_UNITY_BUILD "Compile each target as one file, which is several times quicker" ON)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# The build tree has the shape of an install, so the command finds its parts the same way in both.
set(BAREHAND_PRIVATE_DIR lib/barehand)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${BAREHAND_PRIVATE_DIR})

include(src/dependencies.cmake)

add_library(barehand_options INTERFACE)
target_include_directories(barehand_options INTERFACE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(barehand_options INTERFACE BAREHAND_VERSION="${PROJECT_VERSION}")
# Eigen's "fast" square root takes more instructions than the exact one, and differs between processors.
target_compile_definitions(barehand_options INTERFACE EIGEN_FAST_MATH=0)
# OpenXR structs are meant to be initialised by their type alone, hence no missing-field warning.
if(NOT MSVC)
    target_compile_options(barehand_options INTERFACE
        -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers $<$<BOOL:${BAREHAND_WERROR}>:-Werror>
        -fno-math-errno $<$<NOT:$<BOOL:${WIN32}>>:-ffunction-sections -fdata-sections>)
endif()
if(WIN32)
    include(src/platform/windows/options.cmake)
endif()

# barehand_module(NAME SOURCES... [USES targets...]) makes the static library barehand_NAME.
function(barehand_module name)
    cmake_parse_arguments(PARSE_ARGV 1 module "" "" "USES")
    add_library(barehand_${name} STATIC ${module_UNPARSED_ARGUMENTS})
    target_link_libraries(barehand_${name} PUBLIC barehand_options ${module_USES})
endfunction()

# Sets up a library that is loaded into other people's processes: it exports one symbol, brings its own
# C++ runtime, and fails at link time rather than at a late lazy look-up.
function(barehand_guest_library target exported_symbol)
    if(WIN32)
        set(exports ${CMAKE_CURRENT_BINARY_DIR}/${target}.def)
        file(CONFIGURE OUTPUT ${exports} CONTENT "EXPORTS ${exported_symbol}\n")
        target_sources(${target} PRIVATE ${exports} ${PROJECT_BINARY_DIR}/version.rc)
        target_compile_definitions(${target} PRIVATE BAREHAND_EXPORT=)
    else()
        set(script ${CMAKE_CURRENT_BINARY_DIR}/${target}.map)
        file(CONFIGURE OUTPUT ${script} CONTENT "{ global: ${exported_symbol}; local: *; };\n")
        target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc
            LINKER:--version-script=${script} LINKER:--no-undefined LINKER:--gc-sections)
        # That runtime takes 71 KB at each load, and gives it back only in __gnu_cxx::__freeres().
        target_link_options(${target} PRIVATE LINKER:-fini=_ZN9__gnu_cxx9__freeresEv)
        target_compile_definitions(${target} PRIVATE [=[BAREHAND_EXPORT=[[gnu::visibility("default")]]]=])
    endif()
    install(TARGETS ${target} LIBRARY DESTINATION ${BAREHAND_PRIVATE_DIR})
endfunction()

foreach(folder platform core/hand core/filter core/intent core/gesture core/source core/controller core/pipeline
        action settings trace link score calibration ui tools/simulator tools/replay_runtime tools/cli)
    add_subdirectory(src/${folder})
endforeach()
add_subdirectory(layer)
if(NOT MSVC)
    # A frame is mostly short loops over joints and fingers, and nothing reads the floating-point flags.
    foreach(module hand filter intent gesture controller pipeline layer)
        target_compile_options(barehand_${module} PRIVATE -funroll-loops -fno-trapping-math)
    endforeach()
    # These are large and run outside the frame, and their code counts toward every app's memory.
    foreach(module calibration link settings)
        target_compile_options(barehand_${module} PRIVATE $<$<CONFIG:Release>:-Os>)
    endforeach()
endif()
if(NOT WIN32)
    add_subdirectory(layer/shim)
endif()
add_subdirectory(manifest)
add_subdirectory(scripts/packaging)

if(BUILD_TESTING AND WIN32)
    add_subdirectory(tests/system/windows)
elseif(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
