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

/// Pushes a controller along its aim ray and rolls it about the ray, to operate a cockpit's buttons and
/// knobs.
struct Nudge {
    float push_m = 0;
    float roll_rad = 0;  // clockwise, as the user sees it
    float roll_rad_per_s = 0;
    Seconds delay{0};  // from the gesture's start
};

/// One gesture's effect on one input of a controller, or on its pose.
struct GestureBinding {
    GestureReference source;   // `other_hand` is relative to the hand that holds the controller
    std::string gesture_name;  // identifies the binding across a change of settings
    ChannelId channel = kNoControl;
    ChannelId y_channel = kNoControl;  // a stick's y axis; `channel` is then its x axis
    ChannelId touch_channel = kNoControl;
    std::optional<StickParams> stick;
    bool like_stick = false;  // it takes `snap` and `scroll` from the controller's own stick
    std::optional<Nudge> nudge;
    std::vector<float> constants;  // values sent in turn while the gesture is on, instead of its own
    Seconds constant_step{3};      // how long each of them lasts
    bool is_axis = false;
    bool is_touch = false;
    /// For a gesture of the other hand: the controller stays active while its own hand is missing.
    bool keeps_connected = true;
    bool plain_ramp = false;  // send GestureOutput::ramp instead of GestureOutput::value()
    float curve_exponent = 1;
    Seconds repeat{0};       // the period at which a held gesture presses again
    bool holds_aim = false;  // a press is a click, which AimHold stabilizes
    Seconds rewind_aim{0};   // see AimRequest::rewind

    /// Whether the app acts continuously while the input is held, as with walking or scrolling.
    [[nodiscard]] bool is_continuous() const { return stick || nudge || is_axis || repeat > Seconds(0); }
};

/// The bindings' effects on the controller's poses at one step.
struct PoseEffects {
    AimRequest aim;
    float push_m = 0;
    float roll_rad = 0;
    std::optional<Release> release;
};

/// Turns gestures into the values of one controller's inputs.
class BindingMixer {
public:
    /// Call it before stepping with new bindings.
    void set_params(std::span<const GestureBinding> bindings, std::span<const GestureBinding> previous);

    /// Overwrites `channels`. `own` is the scene of the hand that holds the controller, and `other` that of
    /// the other hand.
    PoseEffects step(std::span<const GestureBinding> bindings, const Scene& own, const Scene& other,
                     const GestureOutputs& gestures, Channels& channels);

    /// Mutes each gesture that is on now, until it has been off.
    void mute_held();
    /// Undoes mute_held() for one binding.
    void unmute(std::size_t binding) { states_[binding].muted = false; }
    /// Makes each gesture that is on now count as newly begun at the next step.
    void restart_held();
    /// Whether a gesture is driving anything other than a touch.
    [[nodiscard]] bool is_pressing(std::span<const GestureBinding> bindings) const;
    /// The first stick that this hand, of the controller's own or the other, is dragging.
    [[nodiscard]] std::optional<StickDrag> stick_drag(std::span<const GestureBinding> bindings,
                                                      bool other_hand) const;

private:
    struct State {
        Stick stick;
        Time on_since = kLongAgo;
        Time last_on_at = kLongAgo;
        bool on = false;
        bool muted = false;
        std::optional<Time> suspended_at;  // when a continuous binding was suspended by a loss of tracking

        [[nodiscard]] bool stays_idle(const GestureBinding& binding, const GestureOutput& gesture) const;
        /// Updates the state, and returns the gesture's output with muting and suspension applied.
        GestureOutput update(const GestureBinding& binding, GestureOutput gesture, const Scene& scene);
        [[nodiscard]] Seconds on_for() const { return suspended_at.value_or(last_on_at) - on_since; }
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
