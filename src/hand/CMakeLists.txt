barehand_module(hand body.cpp pose.cpp skeleton.cpp shape.cpp USES Eigen3::Eigen)
