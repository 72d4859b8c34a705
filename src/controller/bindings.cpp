#include "controller/bindings.h"

#include <algorithm>
#include <cmath>

namespace barehand {
namespace {

float curved(float value, float exponent) { return exponent == 1 ? value : std::pow(value, exponent); }

float level_of(const GestureBinding& binding, GestureOutput gesture, Seconds on_for) {
    if (gesture.on && binding.repeat > Seconds(0) && std::fmod(on_for / binding.repeat, 1.0F) >= 0.5F) {
        return 0;
    }
    if (binding.constant) {
        return gesture.on ? *binding.constant : 0;
    }
    gesture.progress = curved(gesture.progress, binding.curve_exponent);
    gesture.ramp = curved(gesture.ramp, binding.curve_exponent);
    return binding.plain_ramp ? gesture.ramp : gesture.value();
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
    for (std::size_t index = 0; index < std::min(bindings.size(), previous.size()); ++index) {
        if (bindings[index].channel == previous[index].channel) {
            states[index] = states_[index];
        }
    }
    states_ = std::move(states);
}

void BindingMixer::mute_held() {
    for (State& state : states_) {
        state.muted = true;
    }
}

AimRequest BindingMixer::step(std::span<const GestureBinding> bindings, const Scene& own, const Scene& other,
                              const KnownGestures& gestures, Channels& channels) {
    channels.fill(0);
    AimRequest aim;
    const auto drive = [&](ChannelId channel, float value) {
        channels[channel] = stronger(channels[channel], value);
    };
    for (std::size_t index = 0; index < bindings.size(); ++index) {
        const GestureBinding& binding = bindings[index];
        State& state = states_[index];
        GestureOutput gesture =
            (binding.source.other_hand ? gestures.other_hand : gestures.same_hand)[binding.source.gesture];
        // Progress counts too: a shape that is made but still waiting out its hold time is no fresh press.
        state.muted = state.muted && (gesture.on || gesture.progress >= 1);
        gesture = state.muted ? GestureOutput{} : gesture;
        state.on_since = gesture.on ? std::optional(state.on_since.value_or(own.now)) : std::nullopt;
        if (gesture.on && (binding.holds_aim || binding.rewind_aim > Seconds(0))) {
            aim = {true, std::max(aim.rewind, binding.rewind_aim)};
        }
        if (binding.stick) {
            const Vec2 push =
                state.stick.step(*binding.stick, binding.source.other_hand ? other : own, gesture.on);
            const Vec2 shaped = push.normalized() * curved(push.norm(), binding.curve_exponent);
            drive(binding.channel, shaped.x());
            drive(binding.y_channel, shaped.y());
            drive(binding.touch_channel, gesture.on ? 1 : 0);
        } else {
            drive(binding.channel, level_of(binding, gesture, own.now - state.on_since.value_or(own.now)));
        }
    }
    channels[kNoControl] = 0;
    imply_touches(channels);
    return aim;
}

}  // namespace barehand
