# Between traces and the pipeline. The replay runtime links only the format, so it shares no action code.
barehand_module(recording player.cpp recorder.cpp trace_input.cpp
    USES barehand_action barehand_pipeline barehand_trace)
