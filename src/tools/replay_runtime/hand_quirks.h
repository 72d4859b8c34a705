#pragma once

#include <deque>
#include <string_view>

#include "tools/replay_runtime/quirks.h"
#include "trace/trace_frame.h"

namespace barehand::replay {

inline constexpr std::string_view kSimpleProfile = "/interaction_profiles/khr/simple_controller";
inline constexpr std::string_view kHandInteractionProfile = "/interaction_profiles/ext/hand_interaction_ext";

/// Applies to one hand the quirks with which runtimes present a hand as a controller, or a controller as a
/// hand.
class HandQuirks {
public:
    explicit HandQuirks(Side side) : side_(side) {}

    /// `truth` is the trace's frame. `hand` starts as a copy of that frame's hand, and is changed in place.
    void apply(const Quirks& quirks, Time now, const trace::Frame& truth, trace::Hand& hand);

private:
    void follow_controller(Time now, const trace::Hand& hand);
    void emulate_controller(const Quirks& quirks, Time now, trace::Hand& hand);
    void delay_inputs(Time now, trace::Inputs& inputs);

    Side side_;
    trace::Device last_controller_;
    bool is_held_ = false;
    Time held_at_ = kLongAgo;
    std::deque<std::pair<Time, trace::Inputs>> delayed_inputs_;
};

}  // namespace barehand::replay
