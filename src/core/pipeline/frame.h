#pragma once

#include <optional>
#include <string_view>

#include "core/controller/virtual_controller.h"
#include "core/hand/skeleton.h"
#include "core/intent/intent.h"
#include "core/source/device.h"

namespace barehand {

struct RawHand {
    HandSample sample;
    JointOrigin origin = JointOrigin::kUnstated;
    bool orientation_only = false;  // the joints' positions mean nothing
    bool system_gesture = false;    // the runtime has taken the hand for its own menu
    bool menu_pressed = false;      // it has seen its own gesture for the app's menu
    std::optional<Pose> aim;
    /// The sample is inactive only because the headset is off. Its joints still tell what a device is.
    bool is_withheld = false;
};

/// What a trace adds when it stands in for the tracker, so that no result depends on the app's pace.
struct Playback {
    Time time{0};
    PerHand<Device> devices;
};

/// What the runtime reports for one moment, in one world space.
struct RawFrame {
    Time time{0};
    std::optional<Pose> head;
    std::optional<Pose> eyes;  // looking along -z, while an eye tracker sees them
    Pose room;                 // where the user last centred the world
    PerHand<RawHand> hands;
    std::optional<Playback> playback;
    PerHand<std::string_view> profiles;  // as which the app gets each hand

    /// The time that filters and gestures go by.
    [[nodiscard]] Time clock() const { return playback ? playback->time : time; }
};

/// What Barehand makes of it.
struct Frame {
    Time time{0};
    PerHand<MovingHand> hands;
    PerHand<Intent> intents;
    PerHand<VirtualController> controllers;
};

}  // namespace barehand
