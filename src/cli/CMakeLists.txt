# The OpenXR app inside `barehand replay`, which the tests build on too.
barehand_module(app app/app.cpp app/app_actions.cpp app/installation.cpp app/presses.cpp app/touch_observer.cpp
    USES barehand_process barehand_trace openxr_loader)
add_dependencies(barehand_app barehand_replay_runtime)
