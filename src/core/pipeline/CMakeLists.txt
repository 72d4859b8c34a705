barehand_module(pipeline diagnose.cpp for_display.cpp pipeline.cpp pipeline_params.cpp shared_controllers.cpp
    timeline.cpp USES barehand_controller barehand_filter barehand_gesture barehand_intent barehand_source)
