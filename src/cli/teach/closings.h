#pragma once

#include <optional>
#include <vector>

// Finds how far a person closes and opens, from one measure over time. Lower is more closed.
namespace barehand::cli {

struct Level {
    double time_s = 0;
    double value = 0;
};

/// In the measure's unit.
struct ClosingRules {
    double least_swing;  // a smaller change is not an opening or a closing
    double loosest;      // a hand that gets no further than this has not closed
    double alike;        // nor has one that stops this far short of its usual best
    double plain;        // one that gets this far clearly has; short of it, it takes several attempts to show
    double least_open;   // a hand that rests short of this has not opened
};

inline constexpr std::size_t kEnoughAttempts = 3;

struct Closings {
    std::size_t count = 0;
    double closed = 0;  // the loosest of them
    double open = 0;    // the least open that the hand usually rests
};

/// The median of each value's neighbours, which takes out a tracker's noise and glitches.
std::vector<Level> steadied(const std::vector<Level>& levels);

std::optional<Closings> find_closings(const std::vector<Level>& levels, const ClosingRules& rules);

}  // namespace barehand::cli
