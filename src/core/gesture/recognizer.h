#pragma once

#include <span>
#include <vector>

#include "core/gesture/gesture_params.h"

namespace barehand {

/// Follows one hand's gestures over time, and says what keeps each from counting.
class Recognizer {
public:
    /// Must come before a step with new parameters. A gesture that keeps its name keeps its state.
    void adopt(const GestureParams& params, const GestureParams* previous);

    /// `other_hand` is what the other hand showed at the previous step, so that neither hand is ahead.
    /// With `measure_all`, it also takes the readings and measures that only someone who watches needs.
    void step(const GestureParams& params, const Scene& scene, std::span<const GestureOutput> other_hand,
              bool measure_all);
    void reset();
    /// Throws a toggle or a latch, whatever the hand does.
    void set_switch(GestureId id, bool on, Time now);

    [[nodiscard]] std::span<const GestureOutput> outputs() const { return outputs_; }
    /// From the last step that measured all, as are the measures.
    [[nodiscard]] const GestureReading& reading(GestureId id) const { return states_[id].reading; }
    /// By ConditionId.
    [[nodiscard]] std::span<const float> measures() const { return measures_; }

private:
    /// What the conditions said when they were last checked.
    struct Check {
        bool is_new = false;
        bool is_near = false;
        ShapeMatch match;
        float progress = 0;
        float ramp = 0;
        bool forming = false;
        Obstacle obstacle = Obstacle::kUnseen;
        ConditionId condition = kNoCondition;
        float nearness = 0;
    };

    struct State {
        Timing timing;
        Check check;
        bool held_over = false;  // made when the hand was found or was the runtime's, and ever since
        /// It is off, and its shape is nowhere near. Most gestures are so most of the time, and until the
        /// shape comes near, a step would change nothing.
        bool is_idle = false;
        GestureReading reading;
    };

    void step_round(const GestureParams& params, const std::vector<GestureId>& round, Situation& situation,
                    const Verdict& gate);
    /// Checks the gesture if that is due, and wakes it if it is no longer idle.
    static void look_at(const Gesture& gesture, Situation& situation, const Verdict& gate, State& state);
    static void check(const Gesture& gesture, const Situation& situation, const Verdict& shape,
                      const Verdict& gate, State& state);
    static GestureOutput follow(const Gesture& gesture, const Situation& situation, bool outdone,
                                State& state);
    static GestureReading account_for(const Gesture& gesture, const Scene& scene, const GestureOutput& output,
                                      bool outdone, const State& state);

    std::vector<State> states_;
    std::vector<GestureOutput> outputs_;
    std::vector<float> measures_;
};

}  // namespace barehand
