#include "settings/schedule.h"

#include <algorithm>

#include "settings/value.h"

namespace barehand::settings {
namespace {

using Batch = std::vector<GestureId>;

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

/// The gestures that must be evaluated before this one. "until" is left out because it may refer back to the
/// latch itself; it reads whatever state is current.
std::vector<GestureReference> prerequisites_of(const Gesture& gesture) {
    std::vector<GestureReference> references = references_in({&gesture.start, &gesture.unless});
    collect_references(gesture.shape, references);
    return references;
}

Batch batch_of(const GestureParams& params, GestureId id) {
    const std::string& group = params.gestures[id].group;
    Batch batch;
    for (GestureId member = 0; member < params.gestures.size(); ++member) {
        if (member == id || (!group.empty() && params.gestures[member].group == group)) {
            batch.push_back(member);
        }
    }
    return batch;
}

/// A depth-first topological sort of the batches. A batch is one gesture, or all the gestures of a group,
/// which are evaluated together.
class Ordering {
public:
    explicit Ordering(const GestureParams& params) : params_(params), placed_(params.gestures.size()) {}

    void place(GestureId id) {
        if (placed_[id]) {
            return;
        }
        const Batch batch = batch_of(params_, id);
        const auto again =
            std::find_first_of(dependency_path_.begin(), dependency_path_.end(), batch.begin(), batch.end());
        if (again != dependency_path_.end()) {
            report_cycle(Batch(again, dependency_path_.end()), id);
        }
        for (const GestureId member : batch) {
            dependency_path_.push_back(member);
            for (const GestureReference& reference : prerequisites_of(params_.gestures[member])) {
                // The other hand's gestures are read from the previous step, so they impose no order.
                if (!reference.other_hand) {
                    place(reference.gesture);
                }
            }
            dependency_path_.pop_back();
        }
        for (const GestureId member : batch) {
            placed_[member] = true;
        }
        batches_.push_back(batch);
    }

    [[nodiscard]] const std::vector<Batch>& batches() const { return batches_; }

private:
    [[noreturn]] void report_cycle(const Batch& trail, GestureId last) const {
        std::string text = "gestures depend on each other in a cycle: ";
        for (const GestureId id : trail) {
            text += params_.gestures[id].name + " -> ";
        }
        text += params_.gestures[last].name + (last == trail.front() ? "" : ", which is in the same group");
        throw BadValue("gestures." + params_.gestures[trail.front()].name, text);
    }

    const GestureParams& params_;
    std::vector<bool> placed_;
    Batch dependency_path_;
    std::vector<Batch> batches_;
};

void mark_used(const PipelineParams& params, Side from, const GestureReference& reference,
               PerHand<std::vector<bool>>& used) {
    const Side side = reference.other_hand ? other(from) : from;
    if (used[side][reference.gesture]) {
        return;
    }
    const Batch batch = batch_of(params[side].gestures, reference.gesture);
    for (const GestureId member : batch) {
        used[side][member] = true;
    }
    for (const GestureId member : batch) {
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
        const auto pressing = with_switched_controllers(params, hand, pressing_gestures(params[hand]));
        for (const GestureReference& bound : pressing) {
            gesture_of(bound).presses = true;
        }
        for (const auto& bound_ones :
             {pressing, with_switched_controllers(params, hand, touching_gestures(params[hand]))}) {
            for (const GestureReference& bound : bound_ones) {
                gesture_of(bound).gated = !gesture_of(bound).anywhere;
                mark_used(params, hand, bound, used);
            }
        }
        for (const auto& needs :
             {display_gestures(params[hand]), references_in({&params[hand].gestures.start_gate})}) {
            for (const GestureReference& needed : needs) {
                mark_used(params, hand, needed, used);
            }
        }
    }
    for (const Side hand : kSides) {
        side = hand;
        GestureParams& gestures = params[hand].gestures;
        Ordering ordering(gestures);
        // The gestures that end a latch are placed first where possible, so that their stale state cannot end
        // a latch that has just started.
        for (const Gesture& gesture : gestures.gestures) {
            for (const GestureReference& end : references_in({&gesture.until})) {
                ordering.place(end.gesture);
            }
        }
        for (GestureId id = 0; id < count; ++id) {
            ordering.place(id);
        }
        std::copy_if(ordering.batches().begin(), ordering.batches().end(),
                     std::back_inserter(gestures.exclusive_groups),
                     [&](const Batch& batch) { return used[hand][batch.front()]; });
    }
}

}  // namespace barehand::settings
