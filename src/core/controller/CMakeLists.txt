barehand_module(controller aim.cpp aim_hold.cpp arm_model.cpp bindings.cpp controller.cpp gaze.cpp
    grip_pointer.cpp hand_choice.cpp hand_poses.cpp handle.cpp held_pose.cpp kept_squeeze.cpp modelled_hand.cpp
    parking.cpp throw_assist.cpp throw_estimate.cpp twist.cpp working_hand.cpp
    USES barehand_gesture barehand_hand)
