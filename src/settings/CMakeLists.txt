# Sets `result` to the file's text as a C++ string literal.
function(barehand_literal_of path result)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    file(READ ${path} bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" text "${bytes}")
    # Short pieces, since compilers limit the length of one literal.
    string(REPLACE "\\x0a" "\\x0a\"\n\"" text "${text}")
    set(${result} "\"${text}\"" PARENT_SCOPE)
endfunction()

# The default configuration and the presets are built in, so the layer needs no file to work.
file(GLOB presets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/config/presets/*.json)
set(rows "")
foreach(path ${PROJECT_SOURCE_DIR}/config/default.json ${presets})
    cmake_path(GET path STEM name)
    barehand_literal_of(${path} literal)
    string(APPEND rows "Preset{\"${name}\", ${literal}},\n")
endforeach()
file(CONFIGURE OUTPUT preset_rows.inc CONTENT "@rows@" @ONLY)
barehand_literal_of(${CMAKE_CURRENT_SOURCE_DIR}/retired_gestures.json literal)
file(CONFIGURE OUTPUT retired_gestures.inc CONTENT "@literal@" @ONLY)
barehand_literal_of(${PROJECT_SOURCE_DIR}/config/apps.json literal)
file(CONFIGURE OUTPUT known_apps.inc CONTENT "@literal@" @ONLY)

barehand_module(settings
    check.cpp check_syntax.cpp declaration.cpp document.cpp file_state.cpp hidden_keys.cpp intent_gestures.cpp
    known_apps.cpp last_good.cpp load.cpp managed_file.cpp menu_store.cpp preset_choices.cpp merge.cpp merge_conditions.cpp migrate.cpp
    mirror.cpp missing_inputs.cpp off_switches.cpp origins.cpp presets.cpp provenance.cpp read_bindings.cpp
    read_conditions.cpp read_filter.cpp read_gestures.cpp read_hand.cpp read_holds.cpp read_measures.cpp
    read_poses.cpp schedule.cpp schema.cpp section.cpp spelling.cpp stack.cpp unknown_keys.cpp unused_gestures.cpp
    value.cpp watcher.cpp
    USES barehand_action barehand_pipeline barehand_platform)
target_link_libraries(barehand_settings PRIVATE nlohmann_json::nlohmann_json)
target_include_directories(barehand_settings PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

file(COPY ${PROJECT_SOURCE_DIR}/config/ DESTINATION ${PROJECT_BINARY_DIR}/share/barehand)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/config/ DESTINATION share/barehand)
