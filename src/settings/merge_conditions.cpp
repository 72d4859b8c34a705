#include "settings/merge_conditions.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "settings/merge.h"
#include "settings/read.h"

namespace barehand::settings {
namespace {

/// The kind of the gesture's measure if that lacks a required key, and so can only be adjusting an earlier
/// measure. Null otherwise.
const MeasureKind* partial_measure_in(const Json& gesture) {
    for (const MeasureKind& kind : measure_kinds()) {
        const auto measure = gesture.find(kind.type.name);
        if (measure != gesture.end() && measure->is_object() &&
            std::ranges::any_of(kind.type.define().members, [&](const Declaration& member) {
                return member.about.is_required() && !measure->contains(member.key);
            })) {
            return &kind;
        }
    }
    return nullptr;
}

bool states_a_condition(const Json& gesture) {
    return std::ranges::any_of(condition_keys(), [&](std::string_view key) { return gesture.contains(key); });
}

/// When `changes` moves the on threshold, shifts the off, rest and full thresholds by the same amount, which
/// keeps them in order.
void move_thresholds(Json& measure, const Json& changes) {
    for (const auto& change : changes.items()) {
        const std::string& key = change.key();
        const bool is_on = key.starts_with("on_") || key == "within_deg";
        if (!is_on || !change.value().is_number() || !measure.value(key, Json()).is_number()) {
            continue;
        }
        const double shift = change.value().get<double>() - measure[key].get<double>();
        for (const std::string stem : {"off", "rest", "full"}) {
            const auto beside = measure.find(stem + key.substr(key.find('_')));
            if (beside != measure.end() && beside->is_number()) {
                *beside = beside->get<double>() + shift;
            }
        }
    }
    // An inherited rest threshold could contradict a newly stated off threshold, so it is dropped.
    for (const auto& change : changes.items()) {
        if (change.key().starts_with("off_")) {
            measure.erase("rest" + change.key().substr(3));
        }
    }
}

/// Whether two measures of one kind differ in their numbers alone.
bool has_same_subject(const Json& before, const Json& after) {
    return after.is_object() && before.is_object() &&
           std::ranges::all_of(before.items(), [&](const auto& item) {
               return item.value().is_number() || after.value(item.key(), Json()) == item.value();
           });
}

/// Prepares a gesture for merging with `changes`, so that keys of the old and the new condition do not mix.
void prepare_condition(Json& gesture, const Json& changes) {
    const MeasureKind* partial = partial_measure_in(changes);
    if (partial != nullptr && gesture.value(partial->type.name, Json()).is_object()) {
        move_thresholds(gesture[partial->type.name], changes[partial->type.name]);
    } else if (states_a_condition(changes) && changes.value("group", Json()) == kTaughtGroup) {
        gesture.clear();
    } else if (states_a_condition(changes)) {
        // The label describes the old shape, unless this only refits the same measure, as a calibration does.
        if (std::ranges::none_of(measure_kinds(), [&](const MeasureKind& kind) {
                return gesture.contains(kind.type.name) && changes.contains(kind.type.name) &&
                       has_same_subject(gesture[kind.type.name], changes[kind.type.name]);
            })) {
            gesture.erase("label");
        }
        for (const std::string_view key : condition_keys()) {
            gesture.erase(key);
        }
        gesture.erase("hand");
    }
}

}  // namespace

bool states_a_whole_condition(const Json& gesture) {
    return states_a_condition(gesture) && partial_measure_in(gesture) == nullptr;
}

void prepare_conditions(Json& merged, const Json& patch) {
    if (patch.contains("start_gate")) {
        merged.erase("start_gate");
    }
    if (!patch.contains("gestures") || !patch["gestures"].is_object() || !merged.contains("gestures")) {
        return;
    }
    for (const auto& item : patch["gestures"].items()) {
        const Json& changes = item.value();
        const auto gesture = merged["gestures"].find(item.key());
        if (gesture == merged["gestures"].end() || !gesture->is_object()) {
            continue;
        }
        prepare_condition(*gesture, changes);
        for (const char* key : {"start", "unless", "until"}) {
            if (changes.contains(key)) {
                gesture->erase(key);
            }
        }
    }
}

}  // namespace barehand::settings
