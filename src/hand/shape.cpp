#include "hand/shape.h"

namespace barehand {

Curls curls_of(const Joints& joints) {
    Curls curls;
    for (const Finger finger : kFingers) {
        const std::size_t knuckle = metacarpal_of(finger) + 1;
        for (std::size_t joint = knuckle; joint < tip_of(finger); ++joint) {
            const Vec3& here = joints[joint].pose.position;
            const float bend_rad =
                angle_between(here - joints[joint - 1].pose.position, joints[joint + 1].pose.position - here);
            (joint == knuckle ? curls[finger].base_rad : curls[finger].tip_rad) += bend_rad;
        }
    }
    return curls;
}

float gap_m(const Joints& first_hand, JointId first, const Joints& second_hand, JointId second) {
    return (first_hand[first].pose.position - second_hand[second].pose.position).norm() -
           usable_radius_m(first_hand, first) - usable_radius_m(second_hand, second);
}

}  // namespace barehand
