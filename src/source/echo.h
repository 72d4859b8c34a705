#pragma once

#include "hand/skeleton.h"
#include "source/device.h"

namespace barehand {

/// How far a runtime that makes inputs from fingers could be pressing each group. It errs on the high side,
/// since each runtime has its own thresholds. `other_hand` may be null.
InputLevels echo_levels(const Joints& joints, const Joints* other_hand);

/// Tells a press that only echoes the fingers, early or late, from one that was made on a controller.
class EchoDetector {
public:
    struct Verdict {
        bool own_press = false;     // at this step, an input proved to be more than the fingers account for
        bool own_hold = false;      // such an input is down
        bool echoed_pinch = false;  // at this step, a trigger let go that had followed a full pinch
    };

    /// `fingers` is from echo_levels(), or null while no hand is seen.
    Verdict step(Time now, const InputLevels& inputs, const InputLevels* fingers);

private:
    struct Group {
        float recent_echo = 0;  // the highest that the fingers could lately have caused
        Time recent_echo_at = kLongAgo;
        // Of the press that is under way.
        float level = 0;
        float echo = 0;
        Time accounted_for_at = kLongAgo;
        bool is_own = false;
    };

    void step_group(InputGroup which, Time now, float input, Verdict& verdict);

    std::array<Group, kInputGroupCount> groups_;
    Time seen_at_ = kLongAgo;
    Time stepped_at_ = kLongAgo;
};

}  // namespace barehand
