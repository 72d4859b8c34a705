#include "core/controller/bindings.h"

#include <algorithm>
#include <cmath>

namespace barehand {
namespace {

float curved(float value, float exponent) { return exponent == 1 ? value : std::pow(value, exponent); }

bool is_click(const GestureBinding& binding, const GestureOutput& gesture) {
    return gesture.on && (binding.holds_aim || binding.rewind_aim > Seconds(0));
}

float level_of(const GestureBinding& binding, GestureOutput gesture, Seconds on_for) {
    if (gesture.on && binding.repeat > Seconds(0) && std::fmod(on_for / binding.repeat, 1.0F) >= 0.5F) {
        return 0;
    }
    if (!binding.constants.empty()) {
        const auto step = static_cast<std::size_t>(on_for / binding.constant_step);
        return gesture.on ? binding.constants[std::min(step, binding.constants.size() - 1)] : 0;
    }
    gesture.progress = curved(gesture.progress, binding.curve_exponent);
    gesture.ramp = curved(gesture.ramp, binding.curve_exponent);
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

/// A control cannot be worked without touching it, and the thumb is on only one thing at a time.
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

void BindingMixer::adopt(std::span<const GestureBinding> bindings, std::span<const GestureBinding> previous) {
    std::vector<State> states(bindings.size());
    for (std::size_t index = 0; index < bindings.size(); ++index) {
        const GestureBinding& binding = bindings[index];
        const auto same = std::find_if(previous.begin(), previous.end(), [&](const GestureBinding& old) {
            return old.channel == binding.channel && old.gesture_name == binding.gesture_name &&
                   old.source.other_hand == binding.source.other_hand;
        });
        // A gesture that is being held when it gets a new meaning does not press that.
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

/// Most gestures are far from made, and such a one drives nothing.
bool BindingMixer::State::stays_idle(const GestureBinding& binding, const GestureOutput& gesture) const {
    const bool may_outlast = binding.nudge || (binding.stick && binding.stick->snap);
    return !gesture.on && !on && !muted && gesture.progress == 0 && gesture.ramp == 0 && !may_outlast;
}

GestureOutput BindingMixer::State::follow(const GestureBinding& binding, GestureOutput gesture,
                                          const Scene& scene) {
    // A shape that is made but still waiting out its hold time is no fresh press either.
    muted = muted && (gesture.on || gesture.pending);
    gesture = muted || (gesture.held_over && !binding.is_touch) ? GestureOutput{} : gesture;
    if (gesture.on && !on) {
        on_since = scene.now;
        rested_at.reset();
    }
    last_on_at = gesture.on ? scene.now : last_on_at;
    on = gesture.on;
    // What is merely held survives a loss. What keeps acting rests, until its gesture is made afresh.
    if (on && !rested_at && binding.keeps_acting() && scene.intent.presence.is_lost()) {
        rested_at = scene.now;
    }
    return on && rested_at && !binding.nudge ? GestureOutput{} : gesture;
}

PoseEffects BindingMixer::step(std::span<const GestureBinding> bindings, const Scene& own, const Scene& other,
                               const KnownGestures& gestures, Channels& channels) {
    // A knob must be let go before the controller rolls back, or it would be turned back too.
    constexpr Seconds kNudgeOutlastsPress = from_ms(60);
    channels.fill(0);
    PoseEffects effects;
    Holds holds;
    Time ended_at = own.now;
    const auto drive = [&](ChannelId channel, float value) {
        channels[channel] = stronger(channels[channel], value);
    };
    for (std::size_t index = 0; index < bindings.size(); ++index) {
        const GestureBinding& binding = bindings[index];
        State& state = states_[index];
        if (state.stays_idle(binding, gestures[binding.source])) {
            continue;
        }
        const Scene& scene = binding.source.other_hand ? other : own;
        const bool was_on = state.on;
        const GestureOutput gesture = state.follow(binding, gestures[binding.source], scene);
        if (binding.channel == kTrigger || binding.channel == kSqueeze) {
            (binding.channel == kTrigger ? holds.trigger : holds.squeeze) |= gesture.on;
            ended_at = was_on && has_ended_since(gesture, state.on_since) ? gesture.ended_at : ended_at;
        }
        if (is_click(binding, gesture)) {
            effects.aim = {true, std::max(effects.aim.rewind, binding.rewind_aim)};
        }
        if (binding.stick) {
            const Vec2 push = state.stick.step(*binding.stick, scene, gesture);
            const Vec2 shaped = push.normalized() * curved(push.norm(), binding.curve_exponent);
            drive(binding.channel, shaped.x());
            drive(binding.y_channel, shaped.y());
            drive(binding.touch_channel, static_cast<float>(gesture.on));
        } else if (!binding.nudge) {
            drive(binding.channel, level_of(binding, gesture, state.on_for()));
        } else if (own.now - state.last_on_at < kNudgeOutlastsPress) {
            add_nudge(*binding.nudge, state.on_for(), effects);
        }
    }
    // The trigger of something that is still gripped lets nothing go.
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
