barehand_module(monitor channel.cpp debug_log.cpp encoding.cpp monitor.cpp presentation.cpp USES barehand_recording)
