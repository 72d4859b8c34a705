#include "settings/schedule.h"

#include <algorithm>

#include "settings/value.h"

namespace barehand::settings {
namespace {

using Round = std::vector<GestureId>;

void collect_references(const Condition& condition, std::vector<GestureReference>& references) {
    for_each_leaf(condition, [&](const Condition& leaf, bool /*affirmed*/) {
        if (const auto* reference = std::get_if<GestureReference>(&leaf.kind)) {
            references.push_back(*reference);
        }
    });
}

std::vector<GestureReference> references_in(
    std::initializer_list<const std::optional<Condition>*> conditions) {
    std::vector<GestureReference> references;
    for (const std::optional<Condition>* condition : conditions) {
        if (condition->has_value()) {
            collect_references(**condition, references);
        }
    }
    return references;
}

/// Those that must be judged first. A latch's end may name the latch, so it reads whatever is there by then.
std::vector<GestureReference> prerequisites_of(const Gesture& gesture) {
    std::vector<GestureReference> references = references_in({&gesture.start, &gesture.unless});
    collect_references(gesture.shape, references);
    return references;
}

Round round_of(const GestureParams& params, GestureId id) {
    const std::string& group = params.gestures[id].group;
    Round round;
    for (GestureId member = 0; member < params.gestures.size(); ++member) {
        if (member == id || (!group.empty() && params.gestures[member].group == group)) {
            round.push_back(member);
        }
    }
    return round;
}

/// A depth-first walk that lists each round after those that it needs.
class Ordering {
public:
    explicit Ordering(const GestureParams& params) : params_(params), placed_(params.gestures.size()) {}

    void place(GestureId id) {
        if (placed_[id]) {
            return;
        }
        const Round round = round_of(params_, id);
        const auto again = std::find_first_of(trail_.begin(), trail_.end(), round.begin(), round.end());
        if (again != trail_.end()) {
            report_cycle(Round(again, trail_.end()), id);
        }
        for (const GestureId member : round) {
            trail_.push_back(member);
            for (const GestureReference& reference : prerequisites_of(params_.gestures[member])) {
                // The other hand is read as it was a step ago, which imposes no order.
                if (!reference.other_hand) {
                    place(reference.gesture);
                }
            }
            trail_.pop_back();
        }
        for (const GestureId member : round) {
            placed_[member] = true;
        }
        rounds_.push_back(round);
    }

    [[nodiscard]] const std::vector<Round>& rounds() const { return rounds_; }

private:
    [[noreturn]] void report_cycle(const Round& trail, GestureId last) const {
        std::string text = "gestures depend on each other in a cycle: ";
        for (const GestureId id : trail) {
            text += params_.gestures[id].name + " -> ";
        }
        text += params_.gestures[last].name + (last == trail.front() ? "" : ", which is in the same group");
        throw BadValue("gestures." + params_.gestures[trail.front()].name, text);
    }

    const GestureParams& params_;
    std::vector<bool> placed_;
    Round trail_;
    std::vector<Round> rounds_;
};

void mark_used(const PipelineParams& params, Side from, const GestureReference& reference,
               PerHand<std::vector<bool>>& used) {
    const Side side = reference.other_hand ? other(from) : from;
    if (used[side][reference.gesture]) {
        return;
    }
    const Round round = round_of(params[side].gestures, reference.gesture);
    for (const GestureId member : round) {
        used[side][member] = true;
    }
    for (const GestureId member : round) {
        const Gesture& gesture = params[side].gestures.gestures[member];
        for (const auto& needs : {prerequisites_of(gesture), references_in({&gesture.until})}) {
            for (const GestureReference& needed : needs) {
                mark_used(params, side, needed, used);
            }
        }
    }
}

}  // namespace

void schedule_gestures(PipelineParams& params, Side& side) {
    const std::size_t count = params[kLeft].gestures.gestures.size();
    PerHand<std::vector<bool>> used{std::vector<bool>(count), std::vector<bool>(count)};
    for (const Side hand : kSides) {
        const auto gesture_of = [&](const GestureReference& bound) -> Gesture& {
            return params[bound.other_hand ? other(hand) : hand].gestures.gestures[bound.gesture];
        };
        const auto pressing = with_switched(params, hand, pressing_gestures(params[hand]));
        for (const GestureReference& bound : pressing) {
            gesture_of(bound).presses = true;
        }
        for (const auto& bound_ones :
             {pressing, with_switched(params, hand, touching_gestures(params[hand]))}) {
            for (const GestureReference& bound : bound_ones) {
                gesture_of(bound).gated = !gesture_of(bound).anywhere;
                mark_used(params, hand, bound, used);
            }
        }
        for (const auto& needs :
             {showing_gestures(params[hand]), references_in({&params[hand].gestures.start_gate})}) {
            for (const GestureReference& needed : needs) {
                mark_used(params, hand, needed, used);
            }
        }
    }
    for (const Side hand : kSides) {
        side = hand;
        GestureParams& gestures = params[hand].gestures;
        Ordering ordering(gestures);
        // What ends a latch goes first where it can, lest its old state end a latch that has just begun.
        for (const Gesture& gesture : gestures.gestures) {
            for (const GestureReference& end : references_in({&gesture.until})) {
                ordering.place(end.gesture);
            }
        }
        for (GestureId id = 0; id < count; ++id) {
            ordering.place(id);
        }
        std::copy_if(ordering.rounds().begin(), ordering.rounds().end(), std::back_inserter(gestures.rounds),
                     [&](const Round& round) { return used[hand][round.front()]; });
    }
}

}  // namespace barehand::settings
