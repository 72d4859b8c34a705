# In the library of ../setup, whose heavy headers these share.
target_sources(barehand_setup PRIVATE attempts.cpp calibrate.cpp collisions.cpp fit.cpp held_shape.cpp lesson.cpp
    teach.cpp)
target_link_libraries(barehand_setup PRIVATE barehand_simulator)
target_sources(barehand PRIVATE options.cpp)
