#pragma once

#include <ostream>
#include <random>
#include <vector>

#include "tools/simulator/story.h"

namespace barehand::test {

/// One thing that a simulated user or their tracker does. The seed determines its size and duration.
struct Move {
    enum Kind {
        // With bare hands.
        kShape,
        kReach,
        kThrow,
        kTurn,
        kLook,
        kLose,
        kLoseTrack,
        // With the session.
        kUnfocus,
        kTakeOff,
        kRecentre,
        // With a real controller.
        kPickUp,
        kPress,
        kPutDown,
        kSwitchOff,
        kKindCount
    };

    Kind kind = kShape;
    Side side = kLeft;
    unsigned seed = 0;
};

std::ostream& operator<<(std::ostream& out, const Move& move);

using Script = std::vector<Move>;

/// Draws from the kinds before `end`. One move in three is a change of shape, so that much gets pressed.
Move move_from(unsigned seed, Move::Kind end = Move::kKindCount);
Script random_script(std::mt19937& random, std::size_t moves);

/// The two hands perform their moves concurrently. Then each opens or leaves, for long enough to release
/// everything.
sim::Story story_of(const Script& script, double rate_hz = 90);

}  // namespace barehand::test
