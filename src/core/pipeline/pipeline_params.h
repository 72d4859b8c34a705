#pragma once

#include <vector>

#include "core/controller/controller.h"
#include "core/controller/handle_grip.h"
#include "core/controller/held_pose.h"
#include "core/controller/working_hand.h"
#include "core/filter/filter_params.h"
#include "core/gesture/gesture_params.h"
#include "core/intent/intent_params.h"
#include "core/source/source.h"

namespace barehand {

/// What a gesture can tell Barehand itself to do. kCommandNames has the same order.
enum class Command { kPause, kToggleFilter, kToggleThrowAssist, kNextPreset, kSwitchControllers };
inline constexpr std::array<std::string_view, 5> kCommandNames{
    "pause", "toggle_filter", "toggle_throw_assist", "next_preset", "switch_controllers"};

struct CommandBinding {
    Command command = Command::kPause;
    GestureId gesture = 0;
};

/// The parameters of every stage, for one hand.
struct HandParams {
    FilterParams filter;
    SourceParams source;
    IntentParams intent;
    GestureParams gestures;
    ControllerParams controller;
    std::vector<HandleParams> handles;
    std::vector<HeldPoseParams> held_poses;
    std::vector<CommandBinding> commands;
    std::optional<GestureId> awake;  // while this gesture is off, the hand is hidden from the app
    WorkingHand::Choice working_hand = WorkingHand::Choice::kBoth;  // read it through working_hand_of()
};

using PipelineParams = PerHand<HandParams>;

/// The choice of working hand, which either hand's settings may make.
WorkingHand::Choice working_hand_of(const PipelineParams& params);
bool binds_command(const HandParams& hand, Command command);
/// Whether a gesture of either hand is bound to the command.
bool is_bound(const PipelineParams& params, Command command);
/// Whether the other side's hand may operate this side's controller while its own hand is missing.
bool is_shared(const PipelineParams& params, Side side);

/// The gestures that are bound to an input other than a touch, a command or a handle.
std::vector<GestureReference> pressing_gestures(const HandParams& hand);
/// The gestures that are bound to a touch, which only shapes the hand that an app draws.
std::vector<GestureReference> touching_gestures(const HandParams& hand);
/// The gestures that only change how the hand is shown: held poses and `awake`.
std::vector<GestureReference> display_gestures(const HandParams& hand);
/// Returns `bound`, the gestures of `side`'s controller, plus those that replace them once the controllers
/// have switched hands.
std::vector<GestureReference> with_switched_controllers(const PipelineParams& params, Side side,
                                                        std::vector<GestureReference> bound);

}  // namespace barehand
