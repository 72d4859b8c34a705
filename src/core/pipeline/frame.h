#pragma once

#include <optional>
#include <string_view>

#include "core/controller/virtual_controller.h"
#include "core/hand/skeleton.h"
#include "core/intent/intent.h"
#include "core/source/device.h"

namespace barehand {

/// What the runtime reports for one hand.
struct RawHand {
    HandSample sample;
    JointOrigin origin = JointOrigin::kUnstated;
    bool orientation_only = false;  // the joints' positions are not valid
    bool system_gesture = false;    // the runtime is using the hand for its own menu
    bool menu_pressed = false;      // the runtime has recognized its gesture for the app's menu
    std::optional<Pose> aim;
    /// The sample is inactive only because the headset is not worn. Source arbitration still uses its joints.
    bool is_withheld = false;
};

/// A trace's own time and devices. They replace the live ones during playback, so that no result depends on
/// the app's frame rate.
struct Playback {
    Time time{0};
    PerHand<Device> devices;
};

/// The pipeline's input: what the runtime reports for one moment, in one world space.
struct RawFrame {
    Time time{0};
    std::optional<Pose> head;
    std::optional<Pose> eyes;  // the eye gaze, along -z, while the eyes are tracked
    Pose room;                 // the origin at which the user last recentred
    PerHand<RawHand> hands;
    bool resumes = false;  // the player has pressed Resume in the headset's menu
    std::optional<Playback> playback;
    PerHand<std::string_view> profiles;  // the interaction profile that the app sees for each hand

    /// The time that filters and gestures use.
    [[nodiscard]] Time clock() const { return playback ? playback->time : time; }
};

/// The pipeline's output for one step.
struct Frame {
    Time time{0};
    PerHand<MovingHand> hands;
    PerHand<Intent> intents;
    PerHand<VirtualController> controllers;
};

}  // namespace barehand
