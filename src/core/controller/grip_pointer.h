#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/hand/pose.h"

namespace barehand {

/// The axis along which an app points, if it derives its pointer from the grip pose.
struct PointerAxis {
    std::vector<std::string_view> profiles;  // the profiles to which it applies; empty means all
    Vec3 direction = -Vec3::UnitZ();         // in the right hand's grip pose
};

/// Returns the first axis that applies to the profile, or else -z, mirrored for the side.
Vec3 pointer_direction(std::span<const PointerAxis> axes, std::string_view profile, Side side);

/// Rotates the grip pose so that an app which points with it points along the aim ray. While the hand grips,
/// the orientation eases back to the palm's. The position is always the palm's, so reaching and throwing are
/// unaffected.
class GripPointer {
public:
    struct Input {
        Vec3 pointer;  // in the grip pose
        Vec3 ray;
        bool gripping = false;
        bool ray_is_held = false;
    };

    /// Modifies `grip`, which must come in as derived from the palm.
    void step(Time now, Seconds elapsed, const Input& input, Motion& grip);
    void reset() { *this = {}; }

private:
    std::optional<Pose> previous_pose_;
    Time gripped_at_ = kLongAgo;
    float palm_weight_ = 0;
};

}  // namespace barehand
