barehand_module(controller aim.cpp aim_hold.cpp arm_model.cpp bindings.cpp controller.cpp gaze.cpp
    grip_pointer.cpp hand_choice.cpp hand_poses.cpp handle.cpp held_pose.cpp modelled_hand.cpp
    throw_assist.cpp throw_estimate.cpp twist.cpp
    USES barehand_gesture barehand_hand)
