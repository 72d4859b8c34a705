#pragma once

#include <optional>
#include <span>
#include <vector>

#include "controller/aim_hold.h"
#include "controller/controls.h"
#include "gesture/condition.h"
#include "gesture/stick.h"

namespace barehand {

/// One gesture's effect on one input of a controller.
struct GestureBinding {
    GestureReference source;  // "other hand" as seen from the controller
    ChannelId channel = kNoControl;
    ChannelId y_channel = kNoControl;  // a stick's; `channel` is then its x
    ChannelId touch_channel = kNoControl;
    std::optional<StickParams> stick;
    std::optional<float> constant;  // sent while the gesture is on, in place of its analog value
    bool plain_ramp = false;
    float curve_exponent = 1;
    Seconds repeat{0};  // the period at which a held gesture presses again
    bool holds_aim = false;
    Seconds rewind_aim{0};
};

/// Turns gestures into the values of one controller's inputs.
class BindingMixer {
public:
    /// Must come before a step with new bindings.
    void adopt(std::span<const GestureBinding> bindings, std::span<const GestureBinding> previous);

    /// `own` and `other` are the scenes of the controller's hand and of the other one.
    AimRequest step(std::span<const GestureBinding> bindings, const Scene& own, const Scene& other,
                    const KnownGestures& gestures, Channels& channels);

    /// Each gesture that is on now does nothing until it has been off.
    void mute_held();

private:
    struct State {
        Stick stick;
        std::optional<Time> on_since;
        bool muted = false;
    };

    std::vector<State> states_;
};

}  // namespace barehand
