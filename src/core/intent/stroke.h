#pragma once

#include <limits>

#include "core/intent/intent.h"

namespace barehand {

/// All in the unit of a level that rises as the fingers close.
struct StrokeLimits {
    float on = 0;
    float off = 0;
    float least_travel = 0;                                  // a smaller closing is a wobble
    float least_return = 0;                                  // and so is a smaller opening
    float most_return = 0;                                   // this one ends any stroke
    float deepest = std::numeric_limits<float>::infinity();  // a return is measured from here at most
};

/// Follows fingers that close and open again. Fixed thresholds alone fail people whose hands rest between
/// them, so a stroke is judged by its own extent too: it ends once it has gone most of the way back.
class Stroke {
public:
    /// For a hand that has just been found. If it is already past the threshold, that closing is held over.
    void restart(const StrokeLimits& limits, float level);
    void update(const StrokeLimits& limits, float level, Seconds elapsed);

    [[nodiscard]] bool is_closed() const { return closed_; }
    [[nodiscard]] bool is_held_over() const { return closed_ && held_over_; }

private:
    bool closed_ = false;
    bool held_over_ = false;
    float extreme_ = 0;  // the most open or most closed level since the last change
    float found_ = 0;    // the level at the last restart
    float rest_ = 0;     // where the fingers lay before they closed
};

/// Sets `made`, and the onset if that is a change.
inline void set_made(Decision& decision, bool made, Time first_seen) {
    decision.onset = made != decision.made ? first_seen : decision.onset;
    decision.made = made;
}

}  // namespace barehand
