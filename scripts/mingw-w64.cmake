# Cross-compiles for 64-bit Windows with Debian's mingw-w64.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
# Debian 12's other variant, win32, has no std::thread.
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

# Every library that Barehand uses is headers only, so Debian's own packages serve. Searched last, their folder
# cannot hide a header of mingw-w64's.
set(CMAKE_CXX_FLAGS_INIT "-idirafter /usr/include")
file(GLOB package_dirs /usr/lib/*-linux-gnu/cmake)
list(APPEND CMAKE_PREFIX_PATH /usr ${package_dirs})
