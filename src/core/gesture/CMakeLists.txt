barehand_module(gesture condition.cpp measure.cpp recognizer.cpp scene.cpp stick.cpp timing.cpp
    USES barehand_hand barehand_intent)
