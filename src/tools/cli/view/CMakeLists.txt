target_sources(barehand PRIVATE view_command.cpp)
target_sources(barehand_cli_parts PRIVATE column.cpp near_misses.cpp page.cpp run_columns.cpp trace_columns.cpp)

# The page's parts, which the command joins into one file.
find_file(DYGRAPHS_SCRIPT dygraph.min.js PATHS /usr/share/javascript/dygraphs NO_CMAKE_FIND_ROOT_PATH REQUIRED
    DOC "The plotting library dygraphs 2, from Debian's libjs-dygraphs or npm's dygraphs")
set(page_dir ${BAREHAND_PRIVATE_DIR}/view)
configure_file(${DYGRAPHS_SCRIPT} ${PROJECT_BINARY_DIR}/${page_dir}/dygraph.min.js COPYONLY)
foreach(part body.html style.css data.js scene.js timeline.js plots.js tables.js findings.js main.js)
    configure_file(page/${part} ${PROJECT_BINARY_DIR}/${page_dir}/${part} COPYONLY)
endforeach()
install(DIRECTORY ${PROJECT_BINARY_DIR}/${page_dir}/ DESTINATION ${page_dir})
