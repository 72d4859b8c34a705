barehand_module(source arbiter.cpp echo.cpp joint_provenance.cpp observer.cpp role.cpp USES barehand_hand)
