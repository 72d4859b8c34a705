#pragma once

#include <vector>

#include "core/controller/controller.h"
#include "core/controller/handle.h"
#include "core/controller/held_pose.h"
#include "core/controller/working_hand.h"
#include "core/filter/filter_params.h"
#include "core/gesture/gesture_params.h"
#include "core/intent/intent_params.h"
#include "core/source/source.h"

namespace barehand {

enum class Command { kPause, kToggleFilter, kToggleThrowAssist, kNextPreset, kSwitchControllers };
inline constexpr std::array<std::string_view, 5> kCommandNames{
    "pause", "toggle_filter", "toggle_throw_assist", "next_preset", "switch_controllers"};

struct CommandBinding {
    Command command = Command::kPause;
    GestureId gesture = 0;
};

struct HandParams {
    FilterParams filter;
    SourceParams source;
    IntentParams intent;
    GestureParams gestures;
    ControllerParams controller;
    std::vector<HandleParams> handles;
    std::vector<HeldPoseParams> held_poses;
    std::vector<CommandBinding> commands;
    std::optional<GestureId> awake;  // while it is off, the hand is withdrawn from the app
    WorkingHand::Choice working_hand = WorkingHand::Choice::kBoth;  // read it through working_hand_of()
};

using PipelineParams = PerHand<HandParams>;

/// Either hand's settings may make the choice.
WorkingHand::Choice working_hand_of(const PipelineParams& params);
bool gives_command(const HandParams& hand, Command command);
bool is_bound(const PipelineParams& params, Command command);
/// Whether a hand may have to work that controller while the controller's own hand is missing.
bool is_shared(const PipelineParams& params, Side side);

/// The gestures that press or command something, as opposed to those that only serve other gestures.
std::vector<GestureReference> pressing_gestures(const HandParams& hand);
/// Those that work a touch, which only shapes the hand that an app draws.
std::vector<GestureReference> touching_gestures(const HandParams& hand);
/// Those that only change how the hand is shown.
std::vector<GestureReference> showing_gestures(const HandParams& hand);
/// Adds the gestures that take the place of `side`'s `bound` ones after a switch of controllers.
std::vector<GestureReference> with_switched(const PipelineParams& params, Side side,
                                            std::vector<GestureReference> bound);

}  // namespace barehand
