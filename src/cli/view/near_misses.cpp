#include "cli/view/near_misses.h"

#include "cli/why.h"

namespace barehand::cli {
namespace {

/// Obstacles are listed in the order in which a gesture meets them.
int stage_of(const GestureReading& state) {
    const bool is_short =
        state.obstacle == Obstacle::kShape ||
        (state.obstacle == Obstacle::kIntent &&
         (state.hold_back == HoldBack::kNotClosed || state.hold_back == HoldBack::kTrackerJump));
    return is_short ? 0 : static_cast<int>(state.obstacle);
}

bool is_part_of_another(const HandLegend& legend, const HandReading& reading, const GestureReading& state) {
    const bool gives_way =
        state.obstacle == Obstacle::kGroup || state.obstacle == Obstacle::kMode ||
        (state.obstacle == Obstacle::kIntent &&
         (state.hold_back == HoldBack::kClosingFist || state.hold_back == HoldBack::kLeavingFist ||
          state.hold_back == HoldBack::kAnotherFinger || state.hold_back == HoldBack::kPinching));
    for (std::size_t index = 0; gives_way && index < legend.gestures.size(); ++index) {
        if (reading.gestures.at(index).obstacle == Obstacle::kNone &&
            presses_something(legend.gestures[index])) {
            return true;
        }
    }
    return false;
}

}  // namespace

void NearMissFinder::add(std::size_t frame, Time time, const HandLegend& legend, const HandReading& reading) {
    // By default, tips that come within 22 mm and have not gone 28 mm apart again.
    constexpr float kNear = 0.7F;
    constexpr float kAway = 0.5F;
    for (std::size_t index = 0; index < legend.gestures.size(); ++index) {
        const GestureLegend& gesture = legend.gestures[index];
        const GestureReading& state = reading.gestures.at(index);
        const bool is_under_way = attempts_.contains(gesture.name);
        const bool is_near =
            state.obstacle == Obstacle::kNone || state.nearness >= (is_under_way ? kAway : kNear);
        if (is_near && presses_something(gesture)) {
            const Attempt fresh{.miss = {gesture.name, frame},
                                .came_from_away = away_.contains(gesture.name)};
            follow(attempts_.try_emplace(gesture.name, fresh).first->second, frame, time, legend, reading,
                   index);
        } else if (is_under_way) {
            end(gesture.name);
        }
        if (is_near || state.obstacle == Obstacle::kNoHand || state.obstacle == Obstacle::kUnseen) {
            away_.erase(gesture.name);
        } else {
            away_.insert(gesture.name);
        }
    }
}

void NearMissFinder::follow(Attempt& attempt, std::size_t frame, Time time, const HandLegend& legend,
                            const HandReading& reading, std::size_t gesture) {
    const GestureReading& state = reading.gestures.at(gesture);
    attempt.miss.last_frame = frame;
    attempt.is_explained = attempt.is_explained || state.obstacle == Obstacle::kNone ||
                           is_part_of_another(legend, reading, state);
    attempt.made_at =
        state.obstacle == Obstacle::kHold ? std::optional(attempt.made_at.value_or(time)) : std::nullopt;
    const float made_for_ms = 1000 * Seconds(time - attempt.made_at.value_or(time)).count();
    const std::pair reached(stage_of(state), state.nearness + made_for_ms);
    if (!attempt.is_explained && reached > attempt.furthest) {
        attempt.furthest = reached;
        attempt.miss.nearest_frame = frame;
        attempt.miss.why = text_of(why(legend, reading, gesture), legend, reading);
        attempt.miss.remedy = remedy_for(legend, reading, gesture, made_for_ms);
    }
}

void NearMissFinder::end(const std::string& gesture) {
    const auto attempt = attempts_.find(gesture);
    // Fingers that merely lie near when the hand is found have attempted nothing.
    const bool was_attempted = attempt->second.came_from_away || attempt->second.furthest.first > 0;
    if (was_attempted && !attempt->second.is_explained) {
        misses_.push_back(std::move(attempt->second.miss));
    }
    attempts_.erase(attempt);
}

const std::vector<NearMiss>& NearMissFinder::finish() {
    while (!attempts_.empty()) {
        end(attempts_.begin()->first);
    }
    return misses_;
}

}  // namespace barehand::cli
