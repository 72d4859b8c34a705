#pragma once

#include <span>
#include <vector>

#include "gesture/params.h"

namespace barehand {

/// Follows one hand's gestures over time.
class Recognizer {
public:
    /// Must come before a step with new parameters. A gesture that keeps its name keeps its state.
    void adopt(const GestureParams& params, const GestureParams* previous);

    /// `other_hand` is what the other hand showed at the previous step, so that neither hand is ahead.
    /// Without `starts_allowed`, gestures only go on or end.
    void step(const GestureParams& params, const Scene& scene, std::span<const GestureOutput> other_hand,
              bool starts_allowed);
    void reset();

    [[nodiscard]] std::span<const GestureOutput> outputs() const { return outputs_; }
    [[nodiscard]] const Timing& timing(GestureId id) const { return states_[id].timing; }

private:
    struct Look {
        bool taken = false;
        ShapeMatch match;
        float progress = 0;
        float ramp = 0;
    };

    struct State {
        Timing timing;
        Look look;
    };

    void step_round(const GestureParams& params, const std::vector<GestureId>& round, const Scene& scene,
                    const KnownGestures& known, bool gate_open, bool starts_allowed);
    static GestureOutput follow(const Gesture& gesture, const Scene& scene, const KnownGestures& known,
                                bool outdone, State& state);
    [[nodiscard]] static Look look_at(const Gesture& gesture, const Scene& scene, const KnownGestures& known,
                                      bool may_start, bool engaged);

    std::vector<State> states_;
    std::vector<GestureOutput> outputs_;
};

}  // namespace barehand
