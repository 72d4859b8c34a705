barehand_module(setup app_switch.cpp check_config.cpp check_last_app.cpp check_layers.cpp check_runtime.cpp
    config_commands.cpp doctor.cpp install.cpp manifests.cpp own_file.cpp printing.cpp
    USES barehand_cli_parts)
# Nothing here is in a hurry, and this halves its time in the build.
target_compile_options(barehand_setup PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O1>)

# Only the command's own translation unit pays for the option parser.
target_sources(barehand PRIVATE options.cpp)
target_link_libraries(barehand PRIVATE barehand_setup)
