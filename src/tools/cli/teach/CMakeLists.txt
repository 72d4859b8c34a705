target_sources(barehand PRIVATE teach_commands.cpp)
target_sources(barehand_setup PRIVATE calibrate.cpp collisions.cpp held_shape.cpp training_io.cpp teach.cpp)
