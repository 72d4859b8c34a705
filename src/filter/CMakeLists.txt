barehand_module(filter
    bones.cpp cadence.cpp coasting.cpp first_steps.cpp five_stages.cpp hand_filter.cpp hand_identity.cpp
    hand_smoother.cpp judge.cpp one_euro.cpp pace.cpp quality.cpp tremor.cpp
    USES barehand_hand)
