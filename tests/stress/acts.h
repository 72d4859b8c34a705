#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tools/simulator/story.h"

// Each way to work a control in each preset, as a simulated user does it, labelled with what is meant.
namespace barehand::test {

struct Stage {
    /// The hand keeps still for long enough that a fault of the tracker fits in.
    void pause();

    sim::Story story;
    Side side;
    std::vector<double> pauses_s;  // when each fault may start
};

inline constexpr double kLongestFaultS = 1;

struct Act {
    std::string name;
    std::function<void(Stage&)> script;
};

std::vector<Act> acts_of(const std::string& preset);

/// Both hands rest where the preset is awake. Then one acts, and rests again.
Stage perform(const Act& act, const std::string& preset, const sim::Setup& setup, Side side);

}  // namespace barehand::test
