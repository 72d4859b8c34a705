#pragma once

#include "core/controller/aim_ray.h"
#include "core/controller/arm_model.h"
#include "core/intent/intent_stage.h"

namespace barehand {

struct PointerState {
    Pose ray;  // along -z
    bool pressed = false;
};

/// One hand's ray and click for Barehand's own menu. The menu is where a player mends a pinch that is too
/// hard, so it must work whatever the settings say: it has its own pinch detector, with a generous threshold.
class MenuPointer {
public:
    struct Input {
        const Scene& scene;
        const IntentInput& hand;
        Seconds elapsed;
        const std::optional<Pose>& gaze;
    };

    /// `intent`, `aim` and `hold` are the player's own settings.
    void step(IntentParams intent, const AimParams& aim, const AimHoldParams& hold, const Input& input);
    /// None while the hand is not tracked.
    [[nodiscard]] const std::optional<PointerState>& state() const { return state_; }

private:
    IntentStage intent_;
    ArmModel arm_;
    AimRay ray_;
    AimHold hold_;
    std::optional<PointerState> state_;
};

}  // namespace barehand
