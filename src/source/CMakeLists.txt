barehand_module(source arbiter.cpp USES barehand_hand)
