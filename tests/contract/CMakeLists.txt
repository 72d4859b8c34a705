barehand_tests(contract_tests
    combining_test.cpp dpad_test.cpp eye_gaze_test.cpp failure_test.cpp focus_test.cpp quirks_test.cpp
    hand_aim_test.cpp hand_interaction_test.cpp lifetime_test.cpp profiles_test.cpp real_controller_test.cpp
    render_thread_test.cpp results_test.cpp sets_test.cpp shared_actions_test.cpp spaces_test.cpp trackers_test.cpp
    views_test.cpp
    USES barehand_test_support ${CMAKE_DL_LIBS})
