target_sources(barehand PRIVATE teach_commands.cpp)
target_sources(barehand_setup PRIVATE attempts.cpp calibrate.cpp collisions.cpp fit.cpp held_shape.cpp training_io.cpp
    teach.cpp)
