barehand_module(hand body.cpp carry.cpp pose.cpp skeleton.cpp shape.cpp USES Eigen3::Eigen)
