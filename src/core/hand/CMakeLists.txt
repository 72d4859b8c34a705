barehand_module(hand body.cpp induced_motion.cpp pose.cpp skeleton.cpp shape.cpp USES Eigen3::Eigen)
