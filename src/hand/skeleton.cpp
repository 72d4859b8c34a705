#include "hand/skeleton.h"

namespace barehand {

// clang-format off
const std::array<std::string_view, kJointCount> kJointNames{
    "palm", "wrist",
    "thumb_metacarpal", "thumb_proximal", "thumb_distal", "thumb_tip",
    "index_metacarpal", "index_proximal", "index_intermediate", "index_distal", "index_tip",
    "middle_metacarpal", "middle_proximal", "middle_intermediate", "middle_distal", "middle_tip",
    "ring_metacarpal", "ring_proximal", "ring_intermediate", "ring_distal", "ring_tip",
    "little_metacarpal", "little_proximal", "little_intermediate", "little_distal", "little_tip",
};
// clang-format on

const std::array<std::string_view, kFingerCount> kFingerNames{"thumb", "index", "middle", "ring", "little"};

float usable_radius_m(const Joints& joints, std::size_t joint) {
    const bool is_tip = joint >= kThumbTip && joint % 5 == 0;
    const float usual_m = from_mm(joint == kWrist ? 20.0F : is_tip ? 8.0F : 11.0F);
    // Trackers that give all joints one radius may size it for the palm, which no fingertip is.
    const float largest_m = from_mm(is_tip ? 14.0F : 50.0F);
    const float given_m = joints[joint].radius_m;
    return given_m >= from_mm(2) && given_m <= largest_m ? given_m : usual_m;
}

}  // namespace barehand
