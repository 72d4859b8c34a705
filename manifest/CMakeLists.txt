if(WIN32)
    set(library barehand_layer.dll)
    # The commands list it beside this build's layer, for 32-bit apps.
    set(BAREHAND_LAYER_32 "" CACHE FILEPATH "The layer from a 32-bit build")
    if(BAREHAND_LAYER_32)
        set(copy ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/barehand_layer_32.dll)
        configure_file(${BAREHAND_LAYER_32} ${copy} COPYONLY)
        install(FILES ${copy} DESTINATION ${BAREHAND_PRIVATE_DIR})
    endif()
else()
    set(library ${BAREHAND_SHIM})
endif()

# The library's path is relative, so a build tree or an install can be moved as a whole.
function(barehand_manifest data_dir)
    set(folder ${data_dir}/openxr/1/api_layers/implicit.d)
    set(library_path ${BAREHAND_PRIVATE_DIR}/${library})
    cmake_path(RELATIVE_PATH library_path BASE_DIRECTORY ${folder})
    set(manifest ${PROJECT_BINARY_DIR}/${folder}/XR_APILAYER_NOVENDOR_barehand.json)
    configure_file(layer.json.in ${manifest} @ONLY)
    install(FILES ${manifest} DESTINATION ${folder})
endfunction()

barehand_manifest(share)
# A data folder with nothing else in it, by which the command shows the layer to a loader under any prefix.
barehand_manifest(${BAREHAND_PRIVATE_DIR}/xdg)
