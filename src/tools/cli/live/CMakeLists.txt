target_sources(barehand PRIVATE launch.cpp record_command.cpp run_command.cpp watch_command.cpp)
target_sources(barehand_cli_parts PRIVATE app_follower.cpp dashboard.cpp draft_recording.cpp layer_switch.cpp
    listener.cpp requested_recording.cpp)
