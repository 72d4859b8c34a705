enable_language(RC)
set(CMAKE_SHARED_MODULE_PREFIX "")
target_compile_definitions(barehand_options INTERFACE NOMINMAX _CRT_SECURE_NO_WARNINGS)

# The C++ runtime is linked in, so that nothing else has to be installed.
if(MSVC)
    set(CMAKE_MSVC_RUNTIME_LIBRARY "MultiThreaded$<$<CONFIG:Debug>:Debug>")
    target_compile_options(barehand_options INTERFACE /utf-8 /bigobj /permissive- /Zc:preprocessor)
else()
    target_compile_options(barehand_options INTERFACE
        "$<$<COMPILE_LANGUAGE:CXX>:-include${CMAKE_CURRENT_LIST_DIR}/utf8_paths.h>")
    target_link_options(barehand_options INTERFACE -static)
    # So that clang-tidy can read the compile commands: it finds no libstdc++, and lacks this setting's flag.
    set(CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
    list(FILTER CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES INCLUDE REGEX "/c\\+\\+")
    set(CMAKE_VISIBILITY_INLINES_HIDDEN OFF)
endif()
