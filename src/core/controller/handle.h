#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/controller/virtual_controller.h"
#include "core/gesture/condition.h"

namespace barehand {

/// A segment that a hand can take hold of.
struct HandleParams {
    enum class Owner { kRoom, kBody, kOtherHand };
    std::string name;
    GestureId gesture = 0;
    Owner owner = Owner::kRoom;
    Vec3 from_m = Vec3::Zero();
    Vec3 to_m = Vec3::Zero();
    float catch_m = from_mm(80);
    Seconds catch_stretch = from_ms(100);  // of the hand's travel, ahead and behind
    bool slides = false;
    bool pins = true;
    bool aims_other_hand = true;
    ChannelId axis = kNoControl;
    float axis_least = 0;  // its value at `from_m`; at `to_m` it is 1
    bool springs_back = false;
};

/// One hand's hold on its handles.
class HandleGrip {
public:
    /// Must come before a step with new handles. One that keeps its name stays held, and its lever where it
    /// is.
    void adopt(std::span<const HandleParams> handles, std::span<const HandleParams> previous);

    /// Takes hold, lets go, and works levers. It moves no pose, so both hands can do this from the same
    /// poses.
    void take_hold(std::span<const HandleParams> handles, const Scene& scene,
                   std::span<const GestureOutput> gestures, bool allowed, bool is_helped,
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
    std::optional<std::size_t> handle_;  // outlasts the hold while the poses ease back
    bool holding_ = false;
    float along_ = 0;  // from 0 at one end to 1 at the other
    float share_ = 0;
};

}  // namespace barehand
