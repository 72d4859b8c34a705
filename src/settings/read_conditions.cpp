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
        stated = kind.declare(section, place.masked);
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

Condition refer_to(const SignalReference& reference, const Value& name, const ConditionPlace& place) {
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

Type condition_type() {
    std::vector<ConditionLegend> legend;
    return Type::any_of({Type::of(kGestureNameType), Section::type_of([&](Section& section) {
                             declare_condition(section, {{}, {}, legend, "", ""});
                         })});
}

constexpr NamedType kConditionsType{"conditions", "a list of conditions",
                                    [] { return Type::list(Type::of(kConditionType), {1, 0}); }};

}  // namespace

constexpr NamedType kConditionType{"condition", "a condition", condition_type};

Names condition_keys() {
    static const std::vector<std::string_view> keys = [] {
        std::vector<std::string_view> all;
        for (const MeasureKind& kind : measure_kinds()) {
            all.push_back(kind.type.name);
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
    value.object([&](Section& section) { condition = declare_condition(section, place); });
    return condition;
}

Condition declare_condition(Section& section, const ConditionPlace& place) {
    const Names keys = condition_keys();
    if (std::ranges::count_if(keys, [&](std::string_view key) { return section.given(key).has_value(); }) !=
        1) {
        section.require(
            false, fmt::format("expected exactly one of the conditions \"{}\"", fmt::join(keys, "\", \"")));
    }
    Condition condition;
    const auto declare_combination = [&](std::string_view key, const NamedType& type, const About& about) {
        section.value(key, type, about,
                      [&](const Value& value) { condition = read_combination(key, value, place); });
    };
    declare_combination("all", kConditionsType, "Every one of them holds.");
    declare_combination("any", kConditionsType, "At least one of them holds.");
    declare_combination("not", kConditionType, "It does not hold.");

    bool other_hand = false;
    section.choice("hand", other_hand, {"same", "other"}, "Beside `gesture` or `signal`: whose that is.");
    section.value("gesture", kGestureNameType, "That gesture is on.", [&](const Value& name) {
        condition = refer_to(place.names.resolve(name, other_hand), name, place);
    });
    SignalReference signal{.other_hand = other_hand};
    section.choice("signal", signal.signal,
                   {{"hand_flat", "The hand is as open as it gets."},
                    {"trigger_armed", "The hand grips, and its index has been held out and is not pulled."},
                    {"headset_menu", "The runtime reports its own gesture for the app's menu."},
                    {"gaze_aim", "The hand's `aim.source` is `gaze`."}},
                   {"Something that is known of the hand.", "none"});
    if (const std::optional<Value> name = section.given("signal")) {
        condition = refer_to(signal, *name, place);
    } else if (const std::optional<Value> hand = section.given("hand"); hand && !section.given("gesture")) {
        hand->remark(Remark::Level::kWarning, R"(has no effect, except beside "gesture" or "signal")");
    }

    for (const MeasureKind& kind : measure_kinds()) {
        section.value(kind.type.name, kind.type, kind.about,
                      [&](const Value& value) { condition = read_measure(kind, value, place); });
    }
    return condition;
}

}  // namespace barehand::settings
