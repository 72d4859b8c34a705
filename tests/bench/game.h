#pragma once

#include <array>
#include <vector>

#include "tools/cli/app/app.h"

namespace barehand::bench {

/// The input calls of a typical game. A frame is one sync, 20 getters, four space locates and both hands'
/// joints.
class Game {
public:
    /// Binds ten actions to both Touch controllers, `copies` times over. A frame reads only the first ten.
    explicit Game(app::App& app, int copies = 1, std::uint32_t set_priority = 0);

    void frame(XrTime time);

    /// What the frames have brought, to show that a measurement was not of an idle layer.
    struct Tally {
        std::int64_t frames = 0;
        std::int64_t hands = 0;
        std::int64_t poses = 0;
        std::int64_t presses = 0;
    } tally;

private:
    struct Actions {
        std::vector<XrAction> booleans;
        std::vector<XrAction> floats;
        std::vector<XrAction> vectors;
        std::vector<XrAction> poses;
    };

    Actions add_actions(XrActionSet set, std::vector<app::Suggestion>& bindings);
    void read_actions(Side side);
    void read_joints(Side side, XrTime time);

    app::App& app_;
    int actions_made_ = 0;
    Actions actions_;
    std::vector<XrSpace> spaces_;
    PerHand<XrHandTrackerEXT> trackers_{};
    std::array<XrHandJointLocationEXT, kJointCount> joints_{};
};

}  // namespace barehand::bench
