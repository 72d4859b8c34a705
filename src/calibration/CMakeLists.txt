barehand_module(calibration attempts.cpp fit.cpp guide.cpp USES barehand_score barehand_settings)
