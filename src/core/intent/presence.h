#pragma once

#include <cstdint>

#include "core/hand/skeleton.h"

namespace barehand {

/// What the filter made of one hand at one step.
struct Sighting {
    const MovingHand& filtered;
    const Joints& measured;  // the tracker's own sample, which means something only while that is tracked
    bool jumped = false;     // the sample does not continue the last
    bool blending = false;   // the filtered hand is on its way back from a guess
};

/// The one account of missing data, which every later stage goes by.
struct Presence {
    /// In order of trust. A flicker of the tracker leaves the state as it is.
    enum class State : std::uint8_t {
        kAbsent,
        kLost,      // out of sight for longer than a flicker, and still shown to the app
        kFound,     // just back; whatever it holds now was not made on purpose
        kUnproven,  // it may yet turn out to be a glimpse, so nothing starts
        kSteady,
    };
    State state = State::kAbsent;
    bool seen = false;        // at this step
    bool new_sample = false;  // and the tracker did not merely repeat itself
    bool blending = false;    // the filtered hand's motion is not the hand's own
    Seconds sample_interval{0};
    Time found_at = kLongAgo;

    [[nodiscard]] bool is_lost() const { return state <= State::kLost; }
    [[nodiscard]] bool is_steady() const { return state == State::kSteady; }
};

class PresenceTracker {
public:
    const Presence& step(Time now, const Sighting& sighting);

private:
    bool is_new_sample(Time now, const Joints& joints);
    void see(Time now, const Sighting& sighting);

    Presence presence_;
    Vec3 last_wrist_ = Vec3::Zero();
    Vec3 last_index_tip_ = Vec3::Zero();
    Time changed_at_ = kLongAgo;
    Time sampled_at_ = kLongAgo;
    Time stepped_at_ = kLongAgo;
    Seconds seen_for_{0};
};

}  // namespace barehand
