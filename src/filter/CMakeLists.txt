barehand_module(filter bones.cpp cadence.cpp coasting.cpp hand_filter.cpp hand_smoother.cpp judge.cpp quality.cpp
    USES barehand_hand)
