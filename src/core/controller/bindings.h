#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/controller/aim_hold.h"
#include "core/controller/controls.h"
#include "core/controller/throw_assist.h"
#include "core/gesture/condition.h"
#include "core/gesture/stick.h"

namespace barehand {

/// Moves a controller along and about its aim ray, as one does to work a cockpit's buttons and knobs.
struct Nudge {
    float push_m = 0;
    float roll_rad = 0;  // clockwise, as the user sees it
    float roll_rad_per_s = 0;
    Seconds delay{0};  // from the gesture's start
};

/// One gesture's effect on one input of a controller, or on its pose.
struct GestureBinding {
    GestureReference source;   // "other hand" as seen from the controller
    std::string gesture_name;  // by which it is known again when the settings change
    ChannelId channel = kNoControl;
    ChannelId y_channel = kNoControl;  // a stick's; `channel` is then its x
    ChannelId touch_channel = kNoControl;
    std::optional<StickParams> stick;
    bool like_stick = false;  // it snaps and scrolls as the controller's own stick does
    std::optional<Nudge> nudge;
    std::vector<float> constants;  // sent in turn while the gesture is on, in place of its analog value
    Seconds constant_step{3};
    bool is_axis = false;
    bool is_touch = false;
    bool keeps_connected = true;  // if the other hand works it: the controller stays without its own hand
    bool plain_ramp = false;
    float curve_exponent = 1;
    Seconds repeat{0};  // the period at which a held gesture presses again
    bool holds_aim = false;
    Seconds rewind_aim{0};

    /// Whether the app goes on acting on it for as long as it is held, as with walking or scrolling.
    [[nodiscard]] bool keeps_acting() const { return stick || nudge || is_axis || repeat > Seconds(0); }
};

/// What bindings do besides setting inputs.
struct PoseEffects {
    AimRequest aim;
    float push_m = 0;
    float roll_rad = 0;
    std::optional<Release> release;
};

/// Turns gestures into the values of one controller's inputs.
class BindingMixer {
public:
    /// Must come before a step with new bindings.
    void adopt(std::span<const GestureBinding> bindings, std::span<const GestureBinding> previous);

    /// `own` and `other` are the scenes of the controller's hand and of the other one.
    PoseEffects step(std::span<const GestureBinding> bindings, const Scene& own, const Scene& other,
                     const KnownGestures& gestures, Channels& channels);

    /// Each gesture that is on now does nothing until it has been off.
    void mute_held();
    /// Takes one binding out of that again.
    void unmute(std::size_t binding) { states_[binding].muted = false; }
    /// Each gesture that is on now counts as begun at the next step.
    void restart_held();
    /// Whether a gesture works anything but a touch.
    [[nodiscard]] bool is_pressing(std::span<const GestureBinding> bindings) const;

private:
    struct State {
        Stick stick;
        Time on_since = kLongAgo;
        Time last_on_at = kLongAgo;
        bool on = false;
        bool muted = false;
        std::optional<Time> rested_at;  // when its hand was lost, if it keeps acting

        /// Returns the gesture as the binding is to take it.
        [[nodiscard]] bool stays_idle(const GestureBinding& binding, const GestureOutput& gesture) const;
        GestureOutput follow(const GestureBinding& binding, GestureOutput gesture, const Scene& scene);
        [[nodiscard]] Seconds on_for() const { return rested_at.value_or(last_on_at) - on_since; }
    };

    /// Whether the trigger and the squeeze are held by a gesture.
    struct Holds {
        bool trigger = false;
        bool squeeze = false;
    };

    std::vector<State> states_;
    Holds holds_;
};

}  // namespace barehand
