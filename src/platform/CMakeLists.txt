# Each system has a folder of its own, with the same files.
if(WIN32)
    set(system windows)
else()
    set(system posix)
endif()
barehand_module(platform atomic_file.cpp log.cpp numbered.cpp printable.cpp ${system}/files.cpp ${system}/system.cpp
    USES fmt::fmt-header-only Threads::Threads ${CMAKE_DL_LIBS})
barehand_module(process ${system}/child.cpp ${system}/discovery.cpp ${system}/process.cpp
    USES barehand_platform)
# Apart, so that the layer does not take in the rest of barehand_process and the DLLs that it needs.
barehand_module(speaker ${system}/speaker.cpp USES barehand_process)

if(WIN32)
    barehand_module(loader windows/loader.cpp USES barehand_process nlohmann_json::nlohmann_json openxr_headers)
    target_link_libraries(openxr_loader INTERFACE barehand_loader)
    configure_file(windows/version.rc.in ${PROJECT_BINARY_DIR}/version.rc @ONLY)
endif()
