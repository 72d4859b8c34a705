#pragma once

#include <limits>

#include "core/intent/intent.h"

namespace barehand {

/// The thresholds of an AdaptiveHysteresis, in the unit of a level that rises as the fingers close.
struct HysteresisLimits {
    float on = 0;
    float off = 0;
    float min_rise = 0;                                       // the level must rise by this much to close
    float min_fall = 0;                                       // the least fall that opens it, above `off`
    float max_fall = 0;                                       // a fall of this much always opens it
    float max_peak = std::numeric_limits<float>::infinity();  // the peak is clamped to this
};

/// A Schmitt trigger whose release point adapts to each closing of the fingers. Fixed thresholds fail people
/// whose hands rest between them, so it also opens once the level has fallen three quarters of the way from
/// its peak back to its resting level.
class AdaptiveHysteresis {
public:
    /// Restarts for a hand that has just been found. If the level is already past `on`, the state is closed
    /// and "held over", which is not a press.
    void restart(const HysteresisLimits& limits, float level);
    void update(const HysteresisLimits& limits, float level, Seconds elapsed);

    [[nodiscard]] bool is_closed() const { return closed_; }
    [[nodiscard]] bool is_held_over() const { return closed_ && held_over_; }

private:
    bool closed_ = false;
    bool held_over_ = false;
    float extreme_ = 0;        // the most open or most closed level since the last change
    float restart_level_ = 0;  // the level at the last restart
    float rest_level_ = 0;     // the resting level: follows a fall at once, and a rise slowly
};

/// Sets `detected`, and the onset too if that is a change.
inline void set_detected(Decision& decision, bool detected, Time first_seen) {
    decision.onset = detected != decision.detected ? first_seen : decision.onset;
    decision.detected = detected;
}

}  // namespace barehand
