# The OpenXR app inside `barehand replay`, which the tests build on too.
barehand_module(app app.cpp app_actions.cpp installation.cpp presses.cpp touch_observer.cpp
    USES barehand_process barehand_trace openxr_loader)
target_compile_definitions(barehand_app PUBLIC BAREHAND_LAYER_FILE="$<TARGET_FILE_NAME:barehand_layer>")
add_dependencies(barehand_app barehand_replay_runtime)
