#include "settings/merge.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "settings/read.h"

namespace barehand::settings {
namespace {

/// Whether `changes` lacks a key that the measure needs, and so can only be meant to adjust it.
bool is_partial(const MeasureKind& kind, const Json& changes) {
    return changes.is_object() &&
           std::any_of(kind.required_keys.begin(), kind.required_keys.end(),
                       [&](std::string_view key) { return !key.empty() && !changes.contains(key); });
}

/// The other thresholds keep their distance from an on threshold that moves, and so stay in order.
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
    // What was only moved must not contradict what is stated.
    for (const auto& change : changes.items()) {
        if (change.key().starts_with("off_")) {
            measure.erase("rest" + change.key().substr(3));
        }
    }
}

/// Makes a gesture's condition ready to be merged with `changes`, so that an old and a new one do not mix.
void prepare_condition(Json& gesture, const Json& changes) {
    for (const MeasureKind& kind : measure_kinds()) {
        const auto measure = gesture.find(kind.key);
        const auto change = changes.find(kind.key);
        if (measure != gesture.end() && measure->is_object() && change != changes.end() &&
            is_partial(kind, *change)) {
            move_thresholds(*measure, *change);
            return;
        }
    }
    const Names keys = condition_keys();
    if (std::any_of(keys.begin(), keys.end(), [&](std::string_view key) { return changes.contains(key); })) {
        std::for_each(keys.begin(), keys.end(),
                      [&](std::string_view key) { gesture.erase(std::string(key)); });
        gesture.erase("hand");
    }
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

void lay_section(Json& merged, const Json& patch) {
    prepare_conditions(merged, patch);
    merged.merge_patch(patch);
}

}  // namespace

void lay_over(Json& merged, const Json& file, Side side) {
    Json shared = file;
    for (const char* key : {"version", "extends", "left", "right", "$schema"}) {
        shared.erase(key);
    }
    lay_section(merged, shared);
    if (const auto own = file.find(name_of(side)); own != file.end() && own->is_object()) {
        lay_section(merged, *own);
    }
}

}  // namespace barehand::settings
