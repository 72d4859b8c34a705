barehand_module(hand pose.cpp skeleton.cpp shape.cpp USES Eigen3::Eigen)
