set(doc_dir share/doc/barehand)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md ${PROJECT_SOURCE_DIR}/LICENSE
    DESTINATION ${doc_dir})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/config DESTINATION ${doc_dir})
# These are compiled in, so their notices go along, as Debian's packages give them.
foreach(package fonts-dejavu-core libcli11-dev libeigen3-dev libfmt-dev libjs-dygraphs libopenxr-dev libstb-dev
        nlohmann-json3-dev)
    install(FILES /usr/share/doc/${package}/copyright DESTINATION ${doc_dir}/notices RENAME ${package}.txt OPTIONAL)
endforeach()

set(CPACK_PACKAGE_NAME barehand)
set(CPACK_PACKAGE_VENDOR "Barehand contributors")
set(CPACK_PACKAGE_CONTACT ${CPACK_PACKAGE_VENDOR})
set(CPACK_PACKAGE_DESCRIPTION [[
An OpenXR API layer that steadies the hand joints that apps read, and turns
gestures into controller buttons, sticks and poses. It does nothing until an
app is opted in.]])
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
string(TOLOWER barehand-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
# Naming the component spares install_manifest.txt, the record of the user's own install.
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} Barehand Unspecified /)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_GENERATOR "")

if(UNIX)
    set(man_page ${PROJECT_BINARY_DIR}/share/man/man1/barehand.1)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/man/man1)
    add_custom_command(OUTPUT ${man_page} COMMAND barehand --man-page > ${man_page} DEPENDS barehand)
    add_custom_target(man_page ALL DEPENDS ${man_page})
    install(FILES ${man_page} DESTINATION share/man/man1)
    install(FILES completion/barehand.bash DESTINATION share/bash-completion/completions RENAME barehand)
    install(FILES completion/_barehand DESTINATION share/zsh/vendor-completions)
    install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${doc_dir} RENAME copyright)

    set(CPACK_GENERATOR DEB TGZ)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION utils)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    # Its aplay plays the sounds.
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS alsa-utils)
    # Whatever the packager's umask is.
    set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
        OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
else()
    set(CPACK_GENERATOR ZIP)
endif()

include(CPack)
