#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/hand/pose.h"

namespace barehand {

/// Which way an app points that derives its pointer from the grip pose.
struct PointerAxis {
    std::vector<std::string_view> profiles;  // for which it holds; none means all
    Vec3 direction = -Vec3::UnitZ();         // in the right hand's grip pose
};

/// The first axis that holds for the profile, or else the grip's own -z.
Vec3 pointer_direction(std::span<const PointerAxis> axes, std::string_view profile, Side side);

/// Turns the grip so that such an app points along the ray, and eases it back to the palm while the hand
/// grips. The position is always the palm's, so reaching and throwing are as they are in any other app.
class GripPointer {
public:
    struct Input {
        Vec3 pointer;  // in the grip pose
        Vec3 ray;
        bool gripping = false;
        bool ray_is_held = false;
    };

    /// `grip` comes in as the palm gives it.
    void step(Time now, Seconds elapsed, const Input& input, Motion& grip);
    void reset() { *this = {}; }

private:
    std::optional<Pose> shown_;
    Time gripped_at_ = kLongAgo;
    float palm_share_ = 0;
};

}  // namespace barehand
