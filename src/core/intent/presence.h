#pragma once

#include <cstdint>

#include "core/hand/skeleton.h"

namespace barehand {

/// One hand's input to the intent stage at one step.
struct IntentInput {
    const MovingHand& filtered;
    const Joints& measured;  // the raw sample; valid only while `filtered` is tracked
    bool jumped = false;     // the filter accepted the sample as a discontinuity
    bool blending = false;   // a recovery blend is moving the filtered hand
};

/// A hand's debounced tracking state. Every later stage handles missing data by it.
struct Presence {
    /// In order of increasing confidence. A dropout of up to 180 ms does not make the hand lost.
    enum class State : std::uint8_t {
        kAbsent,     // the filtered hand is inactive
        kLost,       // untracked for over 180 ms, but still coasting
        kFound,      // just acquired; a shape that it has now is not a deliberate press
        kTentative,  // not yet tracked for 180 ms, so no press starts
        kSteady,
    };
    State state = State::kAbsent;
    bool seen = false;           // the hand is tracked at this step
    bool new_sample = false;     // it is tracked, and the sample is not a repeat
    bool blending = false;       // a recovery blend is moving the filtered hand
    Seconds sample_interval{0};  // between the last two new samples
    Time found_at = kLongAgo;

    [[nodiscard]] bool is_lost() const { return state <= State::kLost; }
    [[nodiscard]] bool is_steady() const { return state == State::kSteady; }
};

/// The state machine that produces a hand's Presence.
class PresenceTracker {
public:
    const Presence& step(Time now, const IntentInput& hand);

private:
    bool is_new_sample(Time now, const Joints& joints);
    void update_tracked(Time now, const IntentInput& hand);

    Presence presence_;
    Vec3 last_wrist_ = Vec3::Zero();
    Vec3 last_index_tip_ = Vec3::Zero();
    Time changed_at_ = kLongAgo;
    Time sampled_at_ = kLongAgo;
    Time stepped_at_ = kLongAgo;
    Seconds tracked_for_{0};
};

}  // namespace barehand
