barehand_module(monitor channel.cpp debug_log.cpp encoding.cpp monitor.cpp player.cpp presentation.cpp
    recorder.cpp trace_input.cpp
    USES barehand_action barehand_pipeline barehand_trace)
