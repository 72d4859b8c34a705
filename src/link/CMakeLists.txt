barehand_module(link app_list.cpp channel.cpp debug_log.cpp diagnostics_feed.cpp launch_request.cpp presentation.cpp
    recording_control.cpp report.cpp service.cpp sounds.cpp status.cpp status_publisher.cpp
    USES barehand_recording barehand_speaker)
