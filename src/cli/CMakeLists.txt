# The OpenXR app inside `barehand replay`, which the tests build on too.
barehand_module(app app/app.cpp app/app_actions.cpp app/installation.cpp app/presses.cpp app/touch_observer.cpp
    USES barehand_process barehand_trace openxr_loader)
target_compile_definitions(barehand_app PUBLIC BAREHAND_LAYER_FILE="$<TARGET_FILE_NAME:barehand_layer>")
add_dependencies(barehand_app barehand_replay_runtime)

barehand_module(cli_parts colour.cpp config_choice.cpp expectations.cpp expectations_file.cpp failure.cpp
    layer_switch.cpp output_file.cpp progress.cpp report.cpp wander_meter.cpp USES barehand_app barehand_settings)
target_sources(barehand_cli_parts PRIVATE draft_recording.cpp live/dashboard.cpp live/listener.cpp live/sounds.cpp
    replay_rig.cpp why.cpp)
target_link_libraries(barehand_cli_parts PUBLIC barehand_habits barehand_monitor barehand_score)
add_subdirectory(view)

add_executable(barehand main.cpp replay.cpp run.cpp simulate.cpp usage.cpp)
target_link_libraries(barehand PRIVATE barehand_cli_parts barehand_habits barehand_simulator CLI11::CLI11)
target_sources(barehand PRIVATE launch.cpp record.cpp score_command.cpp view.cpp watch.cpp)
add_dependencies(barehand barehand_layer)
install(TARGETS barehand RUNTIME DESTINATION bin)

add_subdirectory(setup)
add_subdirectory(teach)
target_sources(barehand PRIVATE completion.cpp man_page.cpp)
