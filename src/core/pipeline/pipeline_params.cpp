#include "core/pipeline/pipeline_params.h"

#include <algorithm>

namespace barehand {

WorkingHand::Choice working_hand_of(const PipelineParams& params) {
    return params[params[kLeft].working_hand != WorkingHand::Choice::kBoth ? kLeft : kRight].working_hand;
}

bool binds_command(const HandParams& hand, Command command) {
    return std::ranges::find(hand.commands, command, &CommandBinding::command) != hand.commands.end();
}

bool is_bound(const PipelineParams& params, Command command) {
    return binds_command(params[kLeft], command) || binds_command(params[kRight], command);
}

bool is_shared(const PipelineParams& params, Side side) {
    const std::vector<GestureBinding>& bindings = params[side].controller.bindings;
    return working_hand_of(params) != WorkingHand::Choice::kBoth ||
           is_bound(params, Command::kSwitchControllers) ||
           std::any_of(bindings.begin(), bindings.end(), [](const GestureBinding& binding) {
               return binding.source.other_hand && binding.keeps_connected;
           });
}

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

std::vector<GestureReference> display_gestures(const HandParams& hand) {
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

std::vector<GestureReference> with_switched_controllers(const PipelineParams& params, Side side,
                                                        std::vector<GestureReference> bound) {
    const std::size_t count = is_bound(params, Command::kSwitchControllers) ? bound.size() : 0;
    for (std::size_t index = 0; index < count; ++index) {
        const GestureReference switched{bound[index].gesture, !bound[index].other_hand};
        // A gesture that only one hand defines has no name in the other.
        if (!params[switched.other_hand ? other(side) : side]
                 .gestures.gestures[switched.gesture]
                 .name.empty()) {
            bound.push_back(switched);
        }
    }
    return bound;
}

}  // namespace barehand
