#pragma once

#include <optional>

#include "action/action_table.h"
#include "layer/spaces/located.h"

namespace barehand::layer {

/// The position that the arm model gives to a real controller that tracks only its orientation.
struct ArmPosition {
    Motion motion;
    Time time{0};

    /// Adds the position to a space that lies at `offset` on the controller, unless it has one already.
    void add_to(const Pose& offset, XrTime asked_time, Located& located) const;
};

/// What locates an action space, as of the latest sync. By default the runtime does.
struct Placement {
    bool is_emulated = false;
    /// The emulated pose. None while the action has no pose binding in the emulated profile.
    std::optional<PoseSource> source;
    bool was_hand_present = false;
    /// For a real controller: the hand whose arm model supplies the position.
    std::optional<Side> arm;
    /// For a real controller: a space of the layer's to locate instead, where the runtime would choose a
    /// controller that the user has put down.
    XrSpace substitute = XR_NULL_HANDLE;

    /// Whether the runtime's own answer would be wrong or incomplete.
    [[nodiscard]] bool is_by_layer() const { return is_emulated || arm || substitute != XR_NULL_HANDLE; }
    bool operator==(const Placement&) const = default;
};

/// What the layer knows of one of the app's spaces.
struct AppSpace {
    bool is_world_locked = false;
    Pose offset;  // poseInActionSpace
    Placement placement;

    /// The space to ask the runtime about, given this one's handle.
    [[nodiscard]] XrSpace space_to_locate(XrSpace handle) const {
        return placement.substitute != XR_NULL_HANDLE ? placement.substitute : handle;
    }
    /// Turns the runtime's answer for that space into the location of this one.
    void complete(const PerHand<std::optional<ArmPosition>>& arms, XrTime time, Located& located) const;
};

}  // namespace barehand::layer
