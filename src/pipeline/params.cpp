#include "pipeline/params.h"

namespace barehand {

std::vector<GestureReference> pressing_gestures(const HandParams& hand) {
    std::vector<GestureReference> bound;
    for (const GestureBinding& binding : hand.controller.bindings) {
        if (!binding.is_touch) {
            bound.push_back(binding.source);
        }
    }
    for (const CommandBinding& binding : hand.commands) {
        bound.push_back({binding.gesture});
    }
    for (const HandleParams& handle : hand.handles) {
        bound.push_back({handle.gesture});
    }
    return bound;
}

std::vector<GestureReference> touching_gestures(const HandParams& hand) {
    std::vector<GestureReference> bound;
    for (const GestureBinding& binding : hand.controller.bindings) {
        if (binding.is_touch) {
            bound.push_back(binding.source);
        }
    }
    return bound;
}

std::vector<GestureReference> showing_gestures(const HandParams& hand) {
    std::vector<GestureReference> bound;
    bound.reserve(hand.held_poses.size());
    for (const HeldPoseParams& pose : hand.held_poses) {
        bound.push_back({pose.gesture});
    }
    if (hand.awake) {
        bound.push_back({*hand.awake});
    }
    return bound;
}

}  // namespace barehand
