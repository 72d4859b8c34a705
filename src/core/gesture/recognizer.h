#pragma once

#include <span>
#include <vector>

#include "core/gesture/gesture_params.h"

namespace barehand {

/// Evaluates one hand's gestures at each step, runs their timers, and records why each one is off.
class Recognizer {
public:
    /// Call it before stepping with new parameters. A gesture that keeps its name and mode keeps its state.
    void set_params(const GestureParams& params, const GestureParams* previous);

    /// `other_hand` holds the other hand's outputs from the previous step, so the order of the hands does not
    /// matter. With `measure_all`, every condition is evaluated and the diagnostic readings are updated.
    void step(const GestureParams& params, const Scene& scene, std::span<const GestureOutput> other_hand,
              bool measure_all);
    void reset();
    /// Sets the state of a toggle or a latch, regardless of the hand's shape.
    void set_latched(GestureId id, bool on, Time now);

    [[nodiscard]] std::span<const GestureOutput> outputs() const { return outputs_; }
    [[nodiscard]] const Timing& timing(GestureId id) const { return states_[id].timing; }
    /// The readings and the measures are from the last step that had `measure_all`.
    [[nodiscard]] const GestureReading& reading(GestureId id) const { return states_[id].reading; }
    /// Each condition's value, by ConditionId.
    [[nodiscard]] std::span<const float> measures() const { return measures_; }

private:
    /// The result of the last evaluation of a gesture's conditions.
    struct Evaluation {
        bool is_new = false;   // it was made at this step
        bool is_near = false;  // the shape is at least partly made
        ShapeMatch match;
        float progress = 0;
        float ramp = 0;
        bool starts_or_pending = false;
        Obstacle obstacle = Obstacle::kUnseen;
        ConditionId condition = kNoCondition;
        float nearness = 0;
    };

    struct State {
        Timing timing;
        Evaluation evaluation;
        bool held_over = false;  // see GestureOutput::held_over
        /// The gesture is off and its shape is not even partly made. That is true of most gestures most of
        /// the time, and their timers and outputs then need no update.
        bool is_idle = false;
        GestureReading reading;
    };

    void step_group(const GestureParams& params, const std::vector<GestureId>& group,
                    EvaluationContext& context, const ConditionResult& gate);
    /// Evaluates the gesture's shape if a check is due, and the rest of its conditions unless it stays idle.
    static void poll_shape(const Gesture& gesture, EvaluationContext& context, const ConditionResult& gate,
                           State& state);
    static void evaluate_conditions(const Gesture& gesture, const EvaluationContext& context,
                                    const ConditionResult& shape, const ConditionResult& gate, State& state);
    /// Runs the gesture's timers. `is_excluded` says that another gesture of its group is held or matches
    /// better.
    static GestureOutput update_output(const Gesture& gesture, const EvaluationContext& context,
                                       bool is_excluded, State& state);
    static GestureReading make_reading(const Gesture& gesture, const Scene& scene,
                                       const GestureOutput& output, bool is_excluded, const State& state);

    std::vector<State> states_;
    std::vector<GestureOutput> outputs_;
    std::vector<float> measures_;
};

}  // namespace barehand
