#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tools/simulator/story.h"

// Scripts in which a simulated user operates each control of each preset, labelled with the presses that are
// meant.
namespace barehand::test {

struct Scene {
    /// Holds the hand still for long enough to inject a tracking fault.
    void pause();

    sim::Story story;
    Side side;
    std::vector<double> pauses_s;  // when each fault may start
};

inline constexpr double kLongestFaultS = 1;

struct ControlScript {
    std::string name;
    std::function<void(Scene&)> script;
};

std::vector<ControlScript> scripts_for(const std::string& preset);

/// Builds the scene: both hands rest where the preset keeps them awake, then one performs the script and
/// rests again.
Scene perform(const ControlScript& act, const std::string& preset, const sim::Setup& setup, Side side);

}  // namespace barehand::test
