find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(nlohmann_json 3.11 REQUIRED)
block()
    # Only its headers are used, so a 64-bit system's package serves a 32-bit build.
    set(CMAKE_SIZEOF_VOID_P "")
    find_package(fmt 9 REQUIRED)
endblock()
find_package(CLI11 2 REQUIRED)
find_package(Threads REQUIRED)

# The headset's display. Only headers are used: the layer finds graphics functions at run time.
function(barehand_header_library target header)
    string(TOUPPER ${target}_DIR variable)
    find_path(${variable} ${header} REQUIRED)
    add_library(${target} INTERFACE)
    # The Windows toolchain searches the system's own folder already, and must search it last.
    if(NOT ${variable} STREQUAL /usr/include)
        target_include_directories(${target} SYSTEM INTERFACE ${${variable}})
    endif()
endfunction()
barehand_header_library(stb_headers stb/stb_truetype.h)
barehand_header_library(vulkan_headers vulkan/vulkan_core.h)
barehand_header_library(opengl_headers GL/glcorearb.h)
if(NOT WIN32)
    barehand_header_library(egl_headers EGL/egl.h)
endif()
find_file(BAREHAND_FONT DejaVuSans.ttf REQUIRED PATHS /usr/share/fonts /usr/local/share/fonts
    PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts dejavu TTF truetype DOC "The font that is built into the layer")

# The loader may be as old as 1.0.20, but the headers must be those of OpenXR 1.1.
if(NOT WIN32)
    find_library(OPENXR_LOADER_LIBRARY NAMES openxr_loader libopenxr_loader.so.1 REQUIRED)
endif()

function(barehand_check_openxr_headers result folder)
    set(version "")
    if(EXISTS "${folder}/openxr/openxr.h" AND EXISTS "${folder}/openxr/openxr_loader_negotiation.h")
        file(STRINGS "${folder}/openxr/openxr.h" version
            REGEX "define XR_CURRENT_API_VERSION XR_MAKE_VERSION\\(1, [1-9]")
    endif()
    if(version)
        set(${result} TRUE PARENT_SCOPE)
    else()
        set(${result} FALSE PARENT_SCOPE)
    endif()
endfunction()

find_path(OPENXR_INCLUDE_DIR openxr/openxr.h VALIDATOR barehand_check_openxr_headers
    DOC "OpenXR SDK 1.1 headers")
if(NOT OPENXR_INCLUDE_DIR)
    set(OPENXR_SDK_URL https://github.com/KhronosGroup/OpenXR-SDK/archive/refs/tags/release-1.1.47.tar.gz
        CACHE STRING "Where to get the OpenXR headers if none are installed")
    message(NOTICE "No OpenXR 1.1 headers are installed (OPENXR_INCLUDE_DIR); using ${OPENXR_SDK_URL}")
    include(FetchContent)
    # A subfolder without a CMakeLists.txt keeps the SDK's own build out of this one.
    FetchContent_Declare(openxr_sdk URL ${OPENXR_SDK_URL} TLS_VERIFY ON SOURCE_SUBDIR headers-only)
    FetchContent_MakeAvailable(openxr_sdk)
    set(OPENXR_INCLUDE_DIR ${openxr_sdk_SOURCE_DIR}/include)
endif()
barehand_check_openxr_headers(openxr_headers_fit "${OPENXR_INCLUDE_DIR}")
if(NOT openxr_headers_fit)
    message(FATAL_ERROR "OPENXR_INCLUDE_DIR is ${OPENXR_INCLUDE_DIR}, which holds no OpenXR 1.1 headers in "
        "openxr/. Name a folder that does, or search again with: cmake -U OPENXR_INCLUDE_DIR")
endif()

# First in every target's search, so that none can pick up an older SDK beside another library's headers.
include_directories(BEFORE SYSTEM ${OPENXR_INCLUDE_DIR})
add_library(openxr_headers INTERFACE)
target_include_directories(openxr_headers SYSTEM INTERFACE ${OPENXR_INCLUDE_DIR})
add_library(openxr_loader INTERFACE)
target_link_libraries(openxr_loader INTERFACE openxr_headers ${OPENXR_LOADER_LIBRARY})
