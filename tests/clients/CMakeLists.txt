barehand_tests(client_tests
    godot_test.cpp lovr_test.cpp opencomposite_test.cpp stereokit_test.cpp unity_test.cpp unreal_test.cpp
    client.cpp layer_stack.cpp ../system/monado/remote.cpp
    differential/differential_test.cpp differential/play_on_monado.cpp differential/questions.cpp
    differential/scenario.cpp differential/user.cpp
    USES barehand_test_support)
barehand_monado_test(clients env BAREHAND_TEST_IN_ROOT=1 $<TARGET_FILE:client_tests> --gtest_filter=Client/*)
barehand_monado_test(differential env BAREHAND_TEST_IN_ROOT=1 $<TARGET_FILE:client_tests> --gtest_filter=Seed/*)
