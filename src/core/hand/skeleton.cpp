#include "core/hand/skeleton.h"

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

}  // namespace barehand
