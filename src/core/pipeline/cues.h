#pragma once

#include "core/controller/menu_pointer.h"
#include "core/gesture/stick.h"
#include "core/source/source.h"

namespace barehand {

/// What the display in the headset may show of one tracked hand.
struct HandCues {
    Source source = Source::kNone;
    Presence::State presence = Presence::State::kAbsent;  // absent too while it holds a real controller
    Joints joints;                                        // filtered; they mean nothing while it is absent
    bool asleep = false;                                  // or ignored, as the other hand does the work
    bool holds_controller = false;                        // a virtual one
    /// How much of its hold time a slow gesture has waited out, from 0 to 1.
    float charge = 0;
    bool trigger_armed = false;
    bool pinches = false;  // with the index
    std::optional<StickDrag> stick;
    std::optional<PointerState> pointer;  // only while the menu is open

    [[nodiscard]] bool is_tracked() const { return presence > Presence::State::kLost; }
};

/// What the display may show after one step, in world space.
struct Cues {
    Time time{0};
    std::optional<Pose> head;
    bool paused = false;
    bool filter_flipped = false;  // by a command, from what the settings say
    bool throw_assist_flipped = false;
    PerHand<HandCues> hands;
};

}  // namespace barehand
