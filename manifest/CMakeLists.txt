# The library's path is relative, so a build tree or an install can be moved as a whole.
function(barehand_manifest data_dir)
    set(folder ${data_dir}/openxr/1/api_layers/implicit.d)
    set(library_path ${BAREHAND_PRIVATE_DIR}/${CMAKE_SHARED_MODULE_PREFIX}barehand_layer${CMAKE_SHARED_MODULE_SUFFIX})
    cmake_path(RELATIVE_PATH library_path BASE_DIRECTORY ${folder})
    set(manifest ${PROJECT_BINARY_DIR}/${folder}/XR_APILAYER_NOVENDOR_barehand.json)
    configure_file(layer.json.in ${manifest} @ONLY)
    install(FILES ${manifest} DESTINATION ${folder})
endfunction()

barehand_manifest(share)
# A data folder with nothing else in it, by which the command shows the layer to a loader under any prefix.
barehand_manifest(${BAREHAND_PRIVATE_DIR}/xdg)
