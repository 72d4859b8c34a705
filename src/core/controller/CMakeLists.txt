barehand_module(controller aim_hold.cpp aim_ray.cpp arm_model.cpp binding_mixer.cpp controller.cpp
    controller_selector.cpp gaze.cpp grip_pointer.cpp hand_poses.cpp handle_grip.cpp held_pose.cpp
    menu_pointer.cpp parking.cpp pose_crossfade.cpp squeeze_latch.cpp synthesized_hand.cpp throw_assist.cpp
    throw_estimate.cpp twist.cpp working_hand.cpp USES barehand_gesture barehand_hand)
