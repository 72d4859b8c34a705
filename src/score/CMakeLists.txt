barehand_module(score core_replay.cpp labels.cpp score.cpp USES barehand_monitor barehand_pipeline barehand_trace)
