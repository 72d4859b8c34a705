barehand_module(filter
    bones.cpp cadence.cpp coasting.cpp first_steps.cpp five_stages.cpp hand_filter.cpp hand_identity.cpp
    judge.cpp one_euro.cpp quality.cpp quality_check.cpp recovery.cpp smoothing.cpp stillness.cpp tremor.cpp
    velocity_meter.cpp
    USES barehand_hand)
