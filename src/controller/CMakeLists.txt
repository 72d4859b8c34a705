barehand_module(controller aim.cpp arm_model.cpp bindings.cpp controller.cpp hand_poses.cpp
    USES barehand_gesture barehand_hand)
