target_sources(barehand PRIVATE setup_commands.cpp)
target_sources(barehand_setup PRIVATE app_switch.cpp check_apps.cpp check_config.cpp check_layers.cpp
    check_runtime.cpp config_commands.cpp doctor.cpp install.cpp manifests.cpp)
