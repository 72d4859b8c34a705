barehand_tests(contract_tests
    hand_aim_test.cpp hand_interaction_test.cpp real_controller_test.cpp
    USES barehand_test_support ${CMAKE_DL_LIBS})
