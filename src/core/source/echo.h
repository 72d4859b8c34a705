#pragma once

#include "core/hand/skeleton.h"
#include "core/source/device.h"

namespace barehand {

/// Tells a press that only echoes the fingers, early or late, from one that was made on a controller.
class EchoDetector {
public:
    struct Verdict {
        bool own_press = false;  // at this step, an input proved to be more than the fingers account for
        bool own_hold = false;   // such an input is down
        bool echoed = false;     // at this step, an input let go that had followed a full pinch or fist
    };

    /// `joints` and `other_hand` are null while that hand is not seen.
    Verdict step(Time now, const InputLevels& inputs, const Joints* joints, const Joints* other_hand);

private:
    struct Group {
        float recent_echo = 0;  // the highest that the fingers could lately have caused
        Time recent_echo_at = kLongAgo;
        // Of the press that is under way.
        float level = 0;
        float echo = 0;
        Time accounted_for_at = kLongAgo;
        bool is_own = false;
        bool was_made_in_full = false;
    };

    /// `patience` is how long the fingers get to account for the input.
    static void judge(Group& group, Time now, float input, Seconds patience, Verdict& verdict);

    std::array<Group, kInputGroupCount> groups_;
    Time seen_at_ = kLongAgo;
};

}  // namespace barehand
