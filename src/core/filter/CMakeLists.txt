barehand_module(filter
    bones.cpp coasting.cpp first_steps.cpp five_stages.cpp hand_filter.cpp hand_identity.cpp one_euro.cpp
    outlier_gate.cpp quality.cpp quality_check.cpp recovery.cpp repeat_detector.cpp smoothing.cpp stillness.cpp
    tremor_filter.cpp velocity_estimator.cpp
    USES barehand_hand)
