set(shim_dir ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/shim)

# barehand_bare_library(TARGET FLAG...) makes a library ask for no other, so that it opens beside any C library,
# and builds for 32 bits with no 32-bit packages.
function(barehand_bare_library target)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_libraries(${target} PRIVATE barehand_options openxr_headers)
    target_compile_options(${target} PRIVATE ${ARGN}
        -ffreestanding -fno-exceptions -fno-rtti -fno-stack-protector -fno-sanitize=all)
    # Packed relocations need glibc 2.36.
    target_link_options(${target} PRIVATE ${ARGN} -nostdlib -fno-sanitize=all LINKER:-z,nopack-relative-relocs)
endfunction()

# barehand_shim(PLATFORM [FLAGS flags...] [ALSO platforms...]) makes shim/PLATFORM/, and links to it.
function(barehand_shim platform)
    cmake_parse_arguments(PARSE_ARGV 1 shim "" "" "FLAGS;ALSO")
    set(target barehand_shim_${platform})
    add_library(${target} MODULE pass_through.cpp shim.cpp)
    barehand_bare_library(${target} ${shim_FLAGS})
    target_compile_definitions(${target} PRIVATE BAREHAND_LAYER_FILE="$<TARGET_FILE_NAME:barehand_layer>")
    set_target_properties(${target} PROPERTIES
        OUTPUT_NAME barehand_shim LIBRARY_OUTPUT_DIRECTORY ${shim_dir}/${platform})
    add_dependencies(barehand_layer ${target})
    install(TARGETS ${target} LIBRARY DESTINATION ${BAREHAND_PRIVATE_DIR}/shim/${platform})
    file(MAKE_DIRECTORY ${shim_dir}/${platform})
    foreach(other IN LISTS shim_ALSO)
        file(CREATE_LINK ${platform} ${shim_dir}/${other} SYMBOLIC)
    endforeach()
endfunction()

if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64 AND CMAKE_SIZEOF_VOID_P EQUAL 8)
    # A manifest names one library for apps of both sizes. In its path, glibc replaces $PLATFORM with one of
    # these names for the app's processor. The loader first checks that the path exists as it is written.
    set(named_platform [[$PLATFORM]])
    barehand_shim(x86_64 ALSO haswell xeon_phi ${named_platform})
    barehand_shim(i686 FLAGS -m32 ALSO i386 i486 i586)
else()
    set(named_platform ${CMAKE_SYSTEM_PROCESSOR})
    barehand_shim(${named_platform})
endif()
# The links.
install(DIRECTORY ${shim_dir} DESTINATION ${BAREHAND_PRIVATE_DIR} PATTERN *.so EXCLUDE)

set(BAREHAND_SHIM shim/${named_platform}/libbarehand_shim.so PARENT_SCOPE)
