// The pipeline's account of itself, for those who watch it.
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

void name_targets(const PipelineParams& params, Side side, HandLegend& legend) {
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
        for (const std::vector<GestureId>& round : gestures.rounds) {
            for (const GestureId id : round) {
                const Gesture& gesture = gestures.gestures[id];
                legend[side].gestures.push_back(
                    {gesture.name, "", gesture.shape.id, gesture.intent() && is_pinch(*gesture.intent()),
                     1000 * gesture.timing.hold.count(), 1000 * gesture.timing.cooldown.count()});
            }
        }
        name_targets(params, side, legend[side]);
    }
    return legend;
}

void Pipeline::diagnose(Diagnostics& diagnostics) const {
    diagnostics.time = timeline_.newest().time;
    diagnostics.paused = is_switched(Command::kPause);
    diagnostics.switched = are_switched_;
    for (const Side side : kSides) {
        const Hand& hand = hands_[side];
        HandDiagnostics& shown = diagnostics.hands[side];
        shown.source = source(side);
        shown.device = device_role(side);
        shown.quality = hand.is_other_hand ? Quality::kOtherHand : hand.filter.quality();
        shown.present = hand.filter.hand().active;
        shown.asleep = hand.asleep;
        std::copy_n(timeline_.newest().controllers[side].channels.begin(), shown.controls.size(),
                    shown.controls.begin());
        shown.reading.conditions.assign(hand.recognizer.measures().begin(), hand.recognizer.measures().end());
        shown.reading.gestures.clear();
        for (const std::vector<GestureId>& round : (*params_)[side].gestures.rounds) {
            for (const GestureId id : round) {
                shown.reading.gestures.push_back(hand.recognizer.reading(id));
            }
        }
    }
}

}  // namespace barehand
