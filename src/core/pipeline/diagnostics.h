#pragma once

#include "core/controller/controls.h"
#include "core/filter/quality.h"
#include "core/gesture/reading.h"
#include "core/hand/side.h"
#include "core/hand/units.h"
#include "core/source/role.h"
#include "core/source/source.h"

namespace barehand {

struct HandDiagnostics {
    Source source = Source::kNone;
    Role device = Role::kNone;
    Quality quality = Quality::kMissing;
    bool present = false;  // tracked, or predicted through a dropout
    bool asleep = false;
    std::array<float, kNoControl> controls{};
    unsigned haptic_pulses = 0;  // how many the app has sent to this bare hand so far
    HandReading reading;
};

/// A snapshot of the pipeline's internal state after one step.
struct Diagnostics {
    Time time{0};
    bool paused = false;
    PerHand<HandDiagnostics> hands;
    /// Each hand holds the other side's controller. HandDiagnostics::controls are by the controller's side.
    bool switched = false;
};

using Legend = PerHand<HandLegend>;

}  // namespace barehand
