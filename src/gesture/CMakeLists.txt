barehand_module(gesture condition.cpp explain.cpp legend.cpp measure.cpp recognizer.cpp scene.cpp stick.cpp
    timing.cpp USES barehand_hand fmt::fmt-header-only)
