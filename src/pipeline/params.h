#pragma once

#include <vector>

#include "controller/controller.h"
#include "filter/params.h"
#include "gesture/params.h"
#include "source/arbiter.h"

namespace barehand {

enum class Command { kPause };
inline constexpr std::array<std::string_view, 1> kCommandNames{"pause"};

struct CommandBinding {
    Command command = Command::kPause;
    GestureId gesture = 0;
};

struct HandParams {
    FilterParams filter;
    SourceParams source;
    GestureParams gestures;
    ControllerParams controller;
    std::vector<CommandBinding> commands;
};

/// The gestures that have an effect of their own, as opposed to those that only serve other gestures.
std::vector<GestureReference> bound_gestures(const HandParams& hand);

using PipelineParams = PerHand<HandParams>;

}  // namespace barehand
