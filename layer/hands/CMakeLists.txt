target_sources(barehand_layer PRIVATE joint_answer.cpp sampler.cpp)
