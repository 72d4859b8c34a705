barehand_tests(hand_tests pose_test.cpp USES barehand_hand)
barehand_tests(replay_tests simulator_test.cpp runtime_test.cpp USES barehand_test_support)
