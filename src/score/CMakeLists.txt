barehand_module(score core_replay.cpp label_scorer.cpp score.cpp USES barehand_recording)
