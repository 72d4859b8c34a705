#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "settings/read.h"

namespace barehand::settings {
namespace {

using Kind = ConditionLegend::Kind;

/// The entry is valid only until the next is added.
ConditionLegend& add_entry(const ConditionPlace& place, Kind kind, const Value& value, Condition& condition) {
    condition.id = static_cast<ConditionId>(place.legend.size());
    return place.legend.emplace_back(ConditionLegend{.gesture = place.gesture,
                                                     .part = place.part,
                                                     .parent = place.parent,
                                                     .kind = kind,
                                                     .needs_more = place.wanted,
                                                     .start = {0, value.key()}});
}

Condition read_measure(const MeasureKind& kind, const Value& value, const ConditionPlace& place) {
    StatedMeasure stated;
    value.object([&](Section& section) {
        section.explain_missing_keys(" (no earlier file states this condition, so state all of it)");
        stated = kind.read(section, place.masked);
    });
    const Comparison& comparison = stated.comparison;
    Condition condition{comparison};
    ConditionLegend& entry = add_entry(place, Kind::kMeasure, value, condition);
    entry.subject = stated.subject;
    entry.unit = stated.unit;
    entry.units_per_si = stated.units_per_si;
    entry.needs_more = place.wanted == (comparison.sign > 0);
    entry.start = {comparison.on * stated.units_per_si, stated.on_key};
    entry.end = {comparison.off * stated.units_per_si, stated.off_key};
    // What must not hold lets a gesture start once it has ended, and ends the gesture when it starts.
    if (!place.wanted) {
        std::swap(entry.start, entry.end);
    }
    return condition;
}

Condition refer_to(const GestureReference& reference, const Value& value, const ConditionPlace& place) {
    Condition condition{reference};
    ConditionLegend& entry = add_entry(place, Kind::kGesture, value, condition);
    entry.subject = place.names.all[reference.gesture];
    entry.other_hand = reference.other_hand;
    return condition;
}

Condition read_signal(Section& section, const ConditionPlace& place) {
    const Value name = section.require("signal");
    SignalReference reference{
        name.choice<SignalReference::Signal>({"hand_flat", "trigger_armed", "headset_menu", "gaze_aim"})};
    section.choice("hand", reference.other_hand, {"same", "other"});
    Condition condition{reference};
    ConditionLegend& entry = add_entry(place, Kind::kSignal, name, condition);
    entry.subject = name.text();
    entry.other_hand = reference.other_hand;
    return condition;
}

Condition read_combination(std::string_view key, const Value& value, ConditionPlace place) {
    if (key == "not") {
        place.wanted = !place.wanted;
        Condition inner = read_condition(value, place);
        const ConditionId id = inner.id;
        return {Combination{Combination::Logic::kNot, {std::move(inner)}}, id};
    }
    Combination combination{key == "all" ? Combination::Logic::kAll : Combination::Logic::kAny};
    Condition condition;
    add_entry(place, (key == "all") == place.wanted ? Kind::kAllOf : Kind::kOneOf, value, condition);
    place.parent = condition.id;
    for (const Value& part : value.list()) {
        combination.parts.push_back(read_condition(part, place));
    }
    if (combination.parts.empty()) {
        value.expected("at least one condition");
    }
    condition.kind = std::move(combination);
    return condition;
}

}  // namespace

Names condition_keys() {
    static const std::vector<std::string_view> keys = [] {
        std::vector<std::string_view> all;
        for (const MeasureKind& kind : measure_kinds()) {
            all.push_back(kind.key);
        }
        all.insert(all.end(), {"all", "any", "not", "gesture", "signal"});
        return all;
    }();
    return keys;
}

Condition read_condition(const Value& value, const ConditionPlace& place) {
    if (value.is_text()) {
        return refer_to(place.names.resolve(value), value, place);
    }
    Condition condition;
    value.object([&](Section& section) { condition = read_condition_in(section, place); });
    return condition;
}

Condition read_condition_in(Section& section, const ConditionPlace& place) {
    const Names keys = condition_keys();
    std::vector<std::size_t> stated;
    for (std::size_t index = 0; index < keys.size(); ++index) {
        if (section.find(keys[index])) {
            stated.push_back(index);
        }
    }
    if (stated.size() != 1) {
        section.value().expected(
            fmt::format("exactly one of the conditions \"{}\"", fmt::join(keys, "\", \"")));
    }
    const std::string_view key = keys[stated.front()];
    if (stated.front() < measure_kinds().size()) {
        return read_measure(measure_kinds()[stated.front()], section.require(key), place);
    }
    if (key == "gesture") {
        return refer_to(place.names.resolve(section), section.require(key), place);
    }
    return key == "signal" ? read_signal(section, place) : read_combination(key, section.require(key), place);
}

}  // namespace barehand::settings
