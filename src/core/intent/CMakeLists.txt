barehand_module(intent approach.cpp estimate.cpp fingers.cpp grip.cpp intent_stage.cpp pinch.cpp presence.cpp
    stroke.cpp trigger_pull.cpp USES barehand_hand)
