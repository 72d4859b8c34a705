barehand_module(intent
    adaptive_hysteresis.cpp feature_filter.cpp finger_features.cpp grip_detector.cpp intent_stage.cpp
    onset_detector.cpp pinch_detector.cpp presence.cpp trigger_pull_detector.cpp
    USES barehand_hand)
