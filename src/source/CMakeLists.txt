barehand_module(source arbiter.cpp echo.cpp observer.cpp role.cpp USES barehand_hand)
