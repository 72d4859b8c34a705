#pragma once

#include <string_view>

#include "replay/habits.h"
#include "trace/frame.h"

namespace barehand::replay {

inline constexpr std::string_view kSimpleProfile = "/interaction_profiles/khr/simple_controller";

/// Applies the habits by which runtimes blur the difference between a hand and a controller. `before` is the
/// controller as it was shown in the previous frame.
void disguise(const Habits& habits, Side side, const trace::Device& before, trace::Hand& hand);

}  // namespace barehand::replay
