// Builds the diagnostics and their legend, which `barehand watch` and `barehand view` show.
#include <algorithm>
#include <set>

#include "core/pipeline/pipeline.h"

namespace barehand {
namespace {

std::string_view target_of(const GestureBinding& binding) {
    if (binding.nudge) {
        return "pose";
    }
    if (binding.stick) {
        return "stick";
    }
    return binding.channel < kNoControl ? kControlNames[binding.channel] : "an input";
}

/// Fills in GestureLegend::drives for each of the hand's gestures.
void describe_targets(const PipelineParams& params, Side side, HandLegend& legend) {
    const auto add = [&](GestureId id, std::string_view target) {
        for (GestureLegend& gesture : legend.gestures) {
            if (gesture.name == params[side].gestures.gestures[id].name) {
                gesture.drives.append(gesture.drives.empty() ? "" : ", ").append(target);
            }
        }
    };
    const bool may_switch = is_bound(params, Command::kSwitchControllers);
    std::set<std::pair<GestureId, std::string_view>> named;
    for (const Side bound : kSides) {
        for (const GestureBinding& binding : params[bound].controller.bindings) {
            if ((may_switch || binding.source.other_hand == (bound != side)) &&
                named.emplace(binding.source.gesture, target_of(binding)).second) {
                add(binding.source.gesture, target_of(binding));
            }
        }
    }
    for (const CommandBinding& binding : params[side].commands) {
        add(binding.gesture, kCommandNames[static_cast<std::size_t>(binding.command)]);
    }
    for (const HandleParams& handle : params[side].handles) {
        add(handle.gesture, handle.name);
    }
    for (const HeldPoseParams& pose : params[side].held_poses) {
        add(pose.gesture, "a held pose");
    }
    if (params[side].awake) {
        add(*params[side].awake, "awake");
    }
}

}  // namespace

Legend legend_of(const PipelineParams& params) {
    Legend legend;
    for (const Side side : kSides) {
        const GestureParams& gestures = params[side].gestures;
        legend[side].conditions = gestures.conditions;
        for (const std::vector<GestureId>& group : gestures.exclusive_groups) {
            for (const GestureId id : group) {
                const Gesture& gesture = gestures.gestures[id];
                legend[side].gestures.push_back(
                    {gesture.name, "", gesture.shape.id, gesture.intent() && is_pinch(*gesture.intent()),
                     1000 * gesture.timing.hold.count(), 1000 * gesture.timing.cooldown.count()});
            }
        }
        describe_targets(params, side, legend[side]);
    }
    return legend;
}

void Pipeline::diagnose(Diagnostics& diagnostics) const {
    diagnostics.time = timeline_.newest().time;
    diagnostics.paused = is_toggled(Command::kPause);
    diagnostics.switched = controllers_switched_;
    for (const Side side : kSides) {
        const Hand& hand = hands_[side];
        HandDiagnostics& output = diagnostics.hands[side];
        output.source = source(side);
        output.device = device_role(side);
        output.quality = hand.is_other_hand ? Quality::kOtherHand : hand.filter.quality();
        output.present = hand.filter.hand().active;
        output.asleep = hand.asleep;
        std::copy_n(timeline_.newest().controllers[side].channels.begin(), output.controls.size(),
                    output.controls.begin());
        output.reading.conditions.assign(hand.recognizer.measures().begin(),
                                         hand.recognizer.measures().end());
        output.reading.gestures.clear();
        for (const std::vector<GestureId>& group : (*params_)[side].gestures.exclusive_groups) {
            for (const GestureId id : group) {
                output.reading.gestures.push_back(hand.recognizer.reading(id));
            }
        }
    }
}

}  // namespace barehand
