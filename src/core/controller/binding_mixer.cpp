#include "core/controller/binding_mixer.h"

#include <algorithm>
#include <cmath>

namespace barehand {
namespace {

float apply_curve(float value, float exponent) { return exponent == 1 ? value : std::pow(value, exponent); }

bool is_click(const GestureBinding& binding, const GestureOutput& gesture) {
    return gesture.on && (binding.holds_aim || binding.rewind_aim > Seconds(0));
}

/// The value of a binding to a scalar input. `repeat` makes it a square wave with a duty cycle of one half.
float level_of(const GestureBinding& binding, GestureOutput gesture, Seconds on_for) {
    if (gesture.on && binding.repeat > Seconds(0) && std::fmod(on_for / binding.repeat, 1.0F) >= 0.5F) {
        return 0;
    }
    if (!binding.constants.empty()) {
        const auto step = static_cast<std::size_t>(on_for / binding.constant_step);
        return gesture.on ? binding.constants[std::min(step, binding.constants.size() - 1)] : 0;
    }
    gesture.progress = apply_curve(gesture.progress, binding.curve_exponent);
    gesture.ramp = apply_curve(gesture.ramp, binding.curve_exponent);
    return binding.plain_ramp ? gesture.ramp : gesture.value();
}

bool has_ended_since(const GestureOutput& gesture, Time time) {
    return !gesture.on && gesture.ended_at > time;
}

void add_nudge(const Nudge& nudge, Seconds on_for, PoseEffects& effects) {
    if (on_for >= nudge.delay) {
        effects.push_m += nudge.push_m;
        effects.roll_rad += nudge.roll_rad + nudge.roll_rad_per_s * (on_for - nudge.delay).count();
    }
}

/// Sets the touch of each control that is pressed or pushed, as a real controller's sensors would.
void imply_touches(Channels& channels) {
    const auto touch_if = [&](Control touch, bool worked) { channels[touch] = worked ? 1 : channels[touch]; };
    touch_if(kTriggerTouch, channels[kTrigger] > 0);
    touch_if(kPrimaryTouch, channels[kPrimary] >= 0.5F);
    touch_if(kSecondaryTouch, channels[kSecondary] >= 0.5F);
    touch_if(kStickTouch, channels[kStickClick] >= 0.5F || channels[kStickX] != 0 || channels[kStickY] != 0);
    touch_if(kThumbTouch,
             std::max({channels[kPrimaryTouch], channels[kSecondaryTouch], channels[kStickTouch]}) >= 0.5F);
}

}  // namespace

void BindingMixer::set_params(std::span<const GestureBinding> bindings,
                              std::span<const GestureBinding> previous) {
    std::vector<State> states(bindings.size());
    for (std::size_t index = 0; index < bindings.size(); ++index) {
        const GestureBinding& binding = bindings[index];
        const auto same = std::find_if(previous.begin(), previous.end(), [&](const GestureBinding& old) {
            return old.channel == binding.channel && old.gesture_name == binding.gesture_name &&
                   old.source.other_hand == binding.source.other_hand;
        });
        // A new binding starts muted, so that a gesture that is already held does not press it.
        states[index] =
            same != previous.end() ? states_[same - previous.begin()] : State{.muted = !previous.empty()};
    }
    states_ = std::move(states);
}

void BindingMixer::mute_held() {
    for (State& state : states_) {
        state.muted = true;
    }
    holds_ = {};
}

void BindingMixer::restart_held() {
    for (State& state : states_) {
        state.on = false;
    }
}

bool BindingMixer::is_pressing(std::span<const GestureBinding> bindings) const {
    for (std::size_t index = 0; index < bindings.size(); ++index) {
        if (states_[index].on && !bindings[index].is_touch) {
            return true;
        }
    }
    return false;
}

std::optional<StickDrag> BindingMixer::stick_drag(std::span<const GestureBinding> bindings,
                                                  bool other_hand) const {
    for (std::size_t index = 0; index < bindings.size(); ++index) {
        const GestureBinding& binding = bindings[index];
        if (states_[index].on && binding.stick && binding.stick->motion != StickParams::Motion::kThumb &&
            binding.source.other_hand == other_hand) {
            return states_[index].stick.drag();
        }
    }
    return std::nullopt;
}

/// A fast path: most gestures are fully at rest, and their bindings then drive nothing.
bool BindingMixer::State::stays_idle(const GestureBinding& binding, const GestureOutput& gesture) const {
    const bool may_outlast = binding.nudge || (binding.stick && binding.stick->snap);
    return !gesture.on && !on && !muted && gesture.progress == 0 && gesture.ramp == 0 && !may_outlast;
}

GestureOutput BindingMixer::State::update(const GestureBinding& binding, GestureOutput gesture,
                                          const Scene& scene) {
    // A gesture that was waiting out its hold time when it was muted is not a new press either.
    muted = muted && (gesture.on || gesture.pending);
    gesture = muted || (gesture.held_over && !binding.is_touch) ? GestureOutput{} : gesture;
    if (gesture.on && !on) {
        on_since = scene.now;
        suspended_at.reset();
    }
    last_on_at = gesture.on ? scene.now : last_on_at;
    on = gesture.on;
    // A plain press survives a loss of tracking. A continuous one is suspended until its gesture is made
    // again.
    if (on && !suspended_at && binding.is_continuous() && scene.intent.presence.is_lost()) {
        suspended_at = scene.now;
    }
    return on && suspended_at && !binding.nudge ? GestureOutput{} : gesture;
}

PoseEffects BindingMixer::step(std::span<const GestureBinding> bindings, const Scene& own, const Scene& other,
                               const GestureOutputs& gestures, Channels& channels) {
    // The app must see the release before the controller rolls back, or it would turn the knob back too.
    constexpr Seconds kNudgeOutlastsPress = from_ms(60);
    channels.fill(0);
    PoseEffects effects;
    Holds holds;
    Time ended_at = own.now;
    const auto merge_into = [&](ChannelId channel, float value) {
        channels[channel] = max_magnitude(channels[channel], value);
    };
    for (std::size_t index = 0; index < bindings.size(); ++index) {
        const GestureBinding& binding = bindings[index];
        State& state = states_[index];
        if (state.stays_idle(binding, gestures[binding.source])) {
            continue;
        }
        const Scene& scene = binding.source.other_hand ? other : own;
        const bool was_on = state.on;
        const GestureOutput gesture = state.update(binding, gestures[binding.source], scene);
        if (binding.channel == kTrigger || binding.channel == kSqueeze) {
            (binding.channel == kTrigger ? holds.trigger : holds.squeeze) |= gesture.on;
            ended_at = was_on && has_ended_since(gesture, state.on_since) ? gesture.ended_at : ended_at;
        }
        if (is_click(binding, gesture)) {
            effects.aim = {true, std::max(effects.aim.rewind, binding.rewind_aim)};
        }
        if (binding.stick) {
            const Vec2 push = state.stick.step(*binding.stick, scene, gesture);
            const Vec2 shaped = push.normalized() * apply_curve(push.norm(), binding.curve_exponent);
            merge_into(binding.channel, shaped.x());
            merge_into(binding.y_channel, shaped.y());
            merge_into(binding.touch_channel, static_cast<float>(gesture.on));
        } else if (!binding.nudge) {
            merge_into(binding.channel, level_of(binding, gesture, state.on_for()));
        } else if (own.now - state.last_on_at < kNudgeOutlastsPress) {
            add_nudge(*binding.nudge, state.on_for(), effects);
        }
    }
    // Releasing the trigger drops nothing while the squeeze is still held.
    const bool trigger_ended = holds_.trigger && !holds.trigger;
    if (!holds.squeeze && (holds_.squeeze || trigger_ended)) {
        effects.release = {ended_at, holds_.squeeze, holds_.trigger};
    }
    holds_ = holds;
    channels[kNoControl] = 0;
    imply_touches(channels);
    return effects;
}

}  // namespace barehand
