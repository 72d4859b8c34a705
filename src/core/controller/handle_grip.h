#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/controller/virtual_controller.h"
#include "core/gesture/condition.h"

namespace barehand {

/// A line segment that a hand can grab, such as a lever or the foregrip of a gun.
struct HandleParams {
    enum class Owner { kRoom, kBody, kOtherHand };
    std::string name;
    GestureId gesture = 0;
    Owner owner = Owner::kRoom;  // the frame of the two ends
    Vec3 from_m = Vec3::Zero();
    Vec3 to_m = Vec3::Zero();
    float grab_radius_m = from_mm(80);      // how near a grab must be
    Seconds grab_path_time = from_ms(100);  // the hand's path this far ahead and behind also counts as near
    bool slides = false;                    // the held point follows the hand along the segment
    bool pins = true;                       // the controller is moved onto the held point
    bool aims_other_hand = true;            // with kOtherHand, that hand's controller turns toward this hand
    ChannelId axis = kNoControl;            // the input that the position along the segment drives
    float axis_min = 0;                     // the axis's value at `from_m`; at `to_m` it is 1
    bool springs_back = false;              // the axis returns to 0 on release
};

/// Tracks which handle one hand holds, and applies that to the controllers.
class HandleGrip {
public:
    /// Call it before stepping with new handles. A handle that keeps its name and axis stays held, and keeps
    /// its value.
    void set_params(std::span<const HandleParams> handles, std::span<const HandleParams> previous);

    /// Grabs and releases handles, and drives their axes. It moves no pose, so both hands can do this from
    /// the same poses. `is_supported` says that the other hand holds a handle on this controller.
    void update_grab(std::span<const HandleParams> handles, const Scene& scene,
                     std::span<const GestureOutput> gestures, bool allowed, bool is_supported,
                     VirtualController& own, const VirtualController& other);
    /// Moves this hand's controller onto its handle, and turns the other's if that is a two-handed tool.
    void move_poses(std::span<const HandleParams> handles, const Scene& scene, Seconds elapsed,
                    VirtualController& own, VirtualController& other);

    [[nodiscard]] bool holds_other_hand(std::span<const HandleParams> handles) const;

private:
    struct State {
        bool gesture_was_on = true;  // so that a hand which arrives closed takes hold of nothing
        float axis_value = 0;
    };

    std::vector<State> states_;
    std::optional<std::size_t> handle_;  // it stays set after a release, while the poses ease back
    bool holding_ = false;
    float along_ = 0;  // from 0 at one end to 1 at the other
    float blend_weight_ = 0;
};

}  // namespace barehand
