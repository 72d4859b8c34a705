barehand_module(source arbiter.cpp device_observer.cpp echo_detector.cpp joint_provenance.cpp role.cpp
    USES barehand_hand)
