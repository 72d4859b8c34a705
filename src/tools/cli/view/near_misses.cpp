#include "tools/cli/view/near_misses.h"

#include <algorithm>

#include "tools/cli/common/why.h"

namespace barehand::cli {
namespace {

/// How far a gesture got toward turning on. Obstacle is declared in the order in which the checks are made,
/// and an unformed shape counts as 0.
int stage_of(const GestureReading& state) {
    const bool is_unformed =
        state.obstacle == Obstacle::kShape ||
        (state.obstacle == Obstacle::kIntent &&
         (state.hold_back == HoldBack::kNotClosed || state.hold_back == HoldBack::kTrackerJump));
    return is_unformed ? 0 : static_cast<int>(state.obstacle);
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

/// Whether the gesture is bound itself, or is the whole shape of one that is, as the fist is of a latched
/// grip.
bool leads_to_a_press(const HandLegend& legend, const GestureLegend& gesture) {
    return presses_something(gesture) ||
           std::any_of(legend.gestures.begin(), legend.gestures.end(), [&](const GestureLegend& bound) {
               const ConditionLegend& shape = legend.conditions.at(static_cast<std::size_t>(bound.shape));
               return presses_something(bound) && shape.kind == ConditionLegend::Kind::kGesture &&
                      shape.needs_more && !shape.other_hand && shape.subject == gesture.name;
           });
}

}  // namespace

/// When a gesture starts to press, discards the attempts under way and the very recent near misses of other
/// gestures. They were part of that press, even if it starts only as its shape ends, as a tap does.
void NearMissFinder::explain_by_new_presses(Time time, const HandLegend& legend, const HandReading& reading) {
    // The fingers pass through other shapes for about this long on the way into a shape.
    constexpr Seconds kTransition = from_ms(150);
    for (std::size_t index = 0; index < legend.gestures.size(); ++index) {
        const GestureLegend& gesture = legend.gestures[index];
        if (reading.gestures.at(index).obstacle != Obstacle::kNone || !presses_something(gesture)) {
            pressing_.erase(gesture.name);
        } else if (pressing_.insert(gesture.name).second) {
            for (auto& [name, attempt] : attempts_) {
                attempt.is_explained = true;
            }
            std::erase_if(misses_, [&](const NearMiss& miss) {
                return miss.gesture != gesture.name &&
                       time - miss.last_time < from_ms(gesture.hold_ms) + kTransition;
            });
        }
    }
}

void NearMissFinder::add(std::size_t frame, Time time, const HandLegend& legend, const HandReading& reading) {
    // With the default thresholds, kNear is a pinch gap of 30 mm or a fist of 84 degrees. Nearness must also
    // rise by kStroke to start an attempt, and fall by it to end one, so that fingers resting near a
    // threshold do not count.
    constexpr float kNear = 0.45F;
    constexpr float kStroke = 0.25F;
    explain_by_new_presses(time, legend, reading);
    for (std::size_t index = 0; index < legend.gestures.size(); ++index) {
        const GestureLegend& gesture = legend.gestures[index];
        const GestureReading& state = reading.gestures.at(index);
        const float nearness = state.obstacle == Obstacle::kNone ? 1 : state.nearness;
        const bool is_seen = state.obstacle != Obstacle::kNoHand && state.obstacle != Obstacle::kUnseen;
        float& least = least_nearness_.try_emplace(gesture.name, 1).first->second;
        least = is_seen ? std::min(least, nearness) : 1;
        auto attempt = attempts_.find(gesture.name);
        if (attempt != attempts_.end() && nearness < attempt->second.peak_nearness - kStroke) {
            end(gesture.name);
            least = is_seen ? nearness : 1;
        } else if (attempt != attempts_.end() ||
                   (nearness >= std::min(1.0F, std::max(kNear, least + kStroke)) &&
                    leads_to_a_press(legend, gesture))) {
            attempt = attempts_.try_emplace(gesture.name, Attempt{{gesture.name, frame}}).first;
            attempt->second.peak_nearness = std::max(attempt->second.peak_nearness, nearness);
            update_attempt(attempt->second, frame, time, legend, reading, index);
        }
    }
}

void NearMissFinder::update_attempt(Attempt& attempt, std::size_t frame, Time time, const HandLegend& legend,
                                    const HandReading& reading, std::size_t gesture) {
    const GestureReading& state = reading.gestures.at(gesture);
    attempt.miss.last_frame = frame;
    attempt.miss.last_time = time;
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
    if (!attempt->second.is_explained) {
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
