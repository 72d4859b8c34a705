barehand_tests(hand_tests pose_test.cpp USES barehand_hand)
