find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(CLI11 2 REQUIRED)
find_package(Threads REQUIRED)

# The negotiation header marks an SDK that is new enough; the loader may be as old as 1.0.20.
find_path(OPENXR_INCLUDE_DIR openxr/openxr_loader_negotiation.h REQUIRED DOC "OpenXR SDK 1.1 headers")
find_library(OPENXR_LOADER_LIBRARY NAMES openxr_loader libopenxr_loader.so.1 REQUIRED)

add_library(openxr_headers INTERFACE)
target_include_directories(openxr_headers SYSTEM INTERFACE ${OPENXR_INCLUDE_DIR})
add_library(openxr_loader INTERFACE)
target_link_libraries(openxr_loader INTERFACE openxr_headers ${OPENXR_LOADER_LIBRARY})
