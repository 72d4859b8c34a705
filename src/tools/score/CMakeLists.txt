barehand_module(score core_replay.cpp labels.cpp score.cpp USES barehand_recording)
