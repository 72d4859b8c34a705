// The pipeline's account of itself, for those who watch it.
#include <algorithm>

#include "gesture/explain.h"
#include "gesture/legend.h"
#include "pipeline/pipeline.h"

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
    for (const Side bound : kSides) {
        for (const GestureBinding& binding : params[bound].controller.bindings) {
            if (binding.source.other_hand == (bound != side)) {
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
        legend[side] = legend_of(params[side].gestures, params[other(side)].gestures);
        name_targets(params, side, legend[side]);
    }
    return legend;
}

void Pipeline::diagnose(const RawFrame& raw, Diagnostics& diagnostics) const {
    diagnostics.time = raw.time;
    diagnostics.paused = is_switched(Command::kPause);
    for (const Side side : kSides) {
        const Hand& hand = hands_[side];
        HandDiagnostics& shown = diagnostics.hands[side];
        shown.source = source(side);
        shown.quality = hand.filter.quality();
        shown.present = hand.filter.hand().active;
        shown.asleep = hand.asleep;
        std::copy_n(timeline_.newest().controllers[side].channels.begin(), shown.controls.size(),
                    shown.controls.begin());
        explain(hand.recognizer, (*params_)[side].gestures, scene_of(side, raw),
                hands_[other(side)].earlier_gestures, !raw.hands[side].system_gesture, shown.reading);
    }
}

}  // namespace barehand
