#pragma once

#include <deque>
#include <string_view>

#include "tools/replay_runtime/habits.h"
#include "trace/trace_frame.h"

namespace barehand::replay {

inline constexpr std::string_view kSimpleProfile = "/interaction_profiles/khr/simple_controller";
inline constexpr std::string_view kHandInteractionProfile = "/interaction_profiles/ext/hand_interaction_ext";

/// Applies to one hand the habits by which runtimes blur the difference between a hand and a controller.
class Disguise {
public:
    explicit Disguise(Side side) : side_(side) {}

    /// `truth` is what the trace has, and `hand` begins as a copy of its hand.
    void apply(const Habits& habits, Time now, const trace::Frame& truth, trace::Hand& hand);

private:
    void follow_controller(Time now, const trace::Hand& hand);
    void show_stand_in(const Habits& habits, Time now, trace::Hand& hand);
    void delay_inputs(Time now, trace::Inputs& inputs);

    Side side_;
    trace::Device last_controller_;
    bool is_held_ = false;
    Time held_at_ = kLongAgo;
    std::deque<std::pair<Time, trace::Inputs>> inputs_in_transit_;
};

}  // namespace barehand::replay
