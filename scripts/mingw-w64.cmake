# Cross-compiles for Windows with Debian's mingw-w64: for 64 bits, or for 32 with -DMINGW_MACHINE=i686.
set(MINGW_MACHINE x86_64 CACHE STRING "x86_64 or i686")
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES MINGW_MACHINE)
set(CMAKE_SYSTEM_NAME Windows)
# Debian 12's other variant, win32, has no std::thread.
set(CMAKE_CXX_COMPILER ${MINGW_MACHINE}-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER ${MINGW_MACHINE}-w64-mingw32-windres)

# Every library that Barehand uses is headers only, so Debian's own packages serve. Searched last, their folder
# cannot hide a header of mingw-w64's.
set(CMAKE_CXX_FLAGS_INIT "-idirafter /usr/include")
file(GLOB package_dirs /usr/lib/*-linux-gnu/cmake)
list(APPEND CMAKE_PREFIX_PATH /usr ${package_dirs})

if(MINGW_MACHINE STREQUAL i686)
    set(CMAKE_SYSTEM_PROCESSOR X86)
    # The arithmetic of the 64-bit build. It needs a stack that is aligned further than callers must leave it.
    string(APPEND CMAKE_CXX_FLAGS_INIT " -msse2 -mfpmath=sse -mstackrealign")
    # The heap aligns to 8 bytes there, and GCC would count on 16.
    string(APPEND CMAKE_CXX_FLAGS_INIT " -faligned-new=8")
    # A false alarm in fmt 9.
    string(APPEND CMAKE_CXX_FLAGS_INIT " -Wno-array-bounds")
    # Loaders look for the plain name, without stdcall's "@12".
    set(CMAKE_MODULE_LINKER_FLAGS_INIT -Wl,--enable-stdcall-fixup)
else()
    set(CMAKE_SYSTEM_PROCESSOR AMD64)
endif()
