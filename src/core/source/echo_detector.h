#pragma once

#include "core/hand/skeleton.h"
#include "core/source/device.h"

namespace barehand {

/// Tells an echo from a physical press. An echo is an input that the runtime emulates from the bare hand's
/// fingers, slightly before or after they move. A physical press is an input above any level that the fingers
/// could explain.
class EchoDetector {
public:
    struct Result {
        bool physical_press = false;  // at this step, an input was found to be a physical press
        bool physical_hold = false;   // a physical press is down
        bool echoed = false;          // at this step, an echo of a full pinch or fist was released
    };

    /// `joints` and `other_hand` are null while that hand is not tracked.
    Result step(Time now, const InputLevels& inputs, const Joints* joints, const Joints* other_hand);

private:
    struct Group {
        float recent_echo = 0;  // the recent peak of the level that the fingers could explain
        Time recent_echo_at = kLongAgo;
        // The rest describes the current press.
        float level = 0;  // the input's peak
        float echo = 0;   // the peak that the fingers could explain
        Time explained_at = kLongAgo;
        bool is_physical = false;
        bool had_full_gesture = false;
    };

    /// Classifies a group's input. The fingers have `grace_time` to explain it before it counts as physical.
    static void classify(Group& group, Time now, float input, Seconds grace_time, Result& result);

    std::array<Group, kInputGroupCount> groups_;
    Time seen_at_ = kLongAgo;
};

}  // namespace barehand
