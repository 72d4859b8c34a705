target_sources(barehand PRIVATE replay_command.cpp score_command.cpp simulate_command.cpp)
target_sources(barehand_cli_parts PRIVATE expectations.cpp expectations_file.cpp replay_rig.cpp replay_report.cpp
    wander_meter.cpp)
