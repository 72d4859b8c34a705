#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "action/fixed_list.h"
#include "settings/read.h"

namespace barehand::settings {
namespace {

using Kind = ConditionLegend::Kind;

/// Appends a legend entry for `condition` and gives the condition its id. The reference is valid only until
/// the next entry is added.
ConditionLegend& add_entry(const ConditionContext& context, Kind kind, const Value& value,
                           Condition& condition) {
    condition.id = static_cast<ConditionId>(context.legend.size());
    return context.legend.emplace_back(ConditionLegend{.gesture = context.gesture,
                                                       .part = context.part,
                                                       .parent = context.parent,
                                                       .kind = kind,
                                                       .needs_more = context.wanted,
                                                       .start = {0, value.key()}});
}

Condition read_measure(const MeasureKind& kind, const Value& value, const ConditionContext& context) {
    ParsedMeasure stated;
    value.object([&](Section& section) {
        section.explain_missing_keys(" (no earlier file states this condition, so state all of it)");
        stated = kind.declare(section, context.masked);
    });
    const Comparison& comparison = stated.comparison;
    Condition condition{comparison};
    ConditionLegend& entry = add_entry(context, Kind::kMeasure, value, condition);
    entry.subject = stated.subject;
    entry.unit = stated.unit;
    entry.units_per_si = stated.units_per_si;
    entry.needs_more = context.wanted == (comparison.sign > 0);
    entry.start = {comparison.on * stated.units_per_si, stated.on_key};
    entry.end = {comparison.off * stated.units_per_si, stated.off_key};
    // Under a negation the thresholds change roles: the gesture can start once the measure turns off, and
    // ends when it turns on.
    if (!context.wanted) {
        std::swap(entry.start, entry.end);
    }
    return condition;
}

Condition refer_to(const GestureReference& reference, const Value& value, const ConditionContext& context) {
    Condition condition{reference};
    ConditionLegend& entry = add_entry(context, Kind::kGesture, value, condition);
    entry.subject = context.names.all[reference.gesture];
    entry.other_hand = reference.other_hand;
    return condition;
}

Condition refer_to(const SignalReference& reference, const Value& name, const ConditionContext& context) {
    Condition condition{reference};
    ConditionLegend& entry = add_entry(context, Kind::kSignal, name, condition);
    entry.subject = name.text();
    entry.other_hand = reference.other_hand;
    return condition;
}

Condition read_combination(std::string_view key, const Value& value, ConditionContext context) {
    if (key == "not") {
        context.wanted = !context.wanted;
        Condition inner = read_condition(value, context);
        const ConditionId id = inner.id;
        return {Combination{Combination::Logic::kNot, {std::move(inner)}}, id};
    }
    Combination combination{key == "all" ? Combination::Logic::kAll : Combination::Logic::kAny};
    Condition condition;
    add_entry(context, (key == "all") == context.wanted ? Kind::kAllOf : Kind::kOneOf, value, condition);
    context.parent = condition.id;
    for (const Value& part : value.list()) {
        combination.parts.push_back(read_condition(part, context));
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
    static const auto keys = [] {
        FixedList<std::string_view, 64> all;
        for (const MeasureKind& kind : measure_kinds()) {
            all.append({&kind.type.name, 1});
        }
        all.append(std::array<std::string_view, 5>{"all", "any", "not", "gesture", "signal"});
        return all;
    }();
    return {keys.begin(), keys.end()};
}

Condition read_condition(const Value& value, const ConditionContext& context) {
    if (value.is_text()) {
        return refer_to(context.names.resolve(value), value, context);
    }
    Condition condition;
    value.object([&](Section& section) { condition = declare_condition(section, context); });
    return condition;
}

Condition declare_condition(Section& section, const ConditionContext& context) {
    const Names keys = condition_keys();
    if (std::ranges::count_if(keys, [&](std::string_view key) { return section.given(key).has_value(); }) !=
        1) {
        section.require(
            false, fmt::format("expected exactly one of the conditions \"{}\"", fmt::join(keys, "\", \"")));
    }
    Condition condition;
    const auto declare_combination = [&](std::string_view key, const NamedType& type, const About& about) {
        section.value(key, type, about,
                      [&](const Value& value) { condition = read_combination(key, value, context); });
    };
    declare_combination("all", kConditionsType, "Every one of these conditions is true.");
    declare_combination("any", kConditionsType, "At least one of these conditions is true.");
    declare_combination("not", kConditionType, "This condition is false.");

    bool other_hand = false;
    section.choice("hand", other_hand, {"same", "other"}, "Which hand `gesture` or `signal` refers to.");
    section.value("gesture", kGestureNameType, "The named gesture is on.", [&](const Value& name) {
        condition = refer_to(context.names.resolve(name, other_hand), name, context);
    });
    SignalReference signal{.other_hand = other_hand};
    section.choice(
        "signal", signal.signal,
        {{"hand_flat", "The hand is fully open."},
         {"trigger_armed", "The hand is gripping, and its index has been held out and is not yet pulled."},
         {"headset_menu", "The runtime reports its own gesture for the app's menu."},
         {"gaze_aim", "The hand's `aim.source` is `gaze`."}},
        {"A state of the hand that Barehand or the runtime detects.", "none"});
    if (const std::optional<Value> name = section.given("signal")) {
        condition = refer_to(signal, *name, context);
    } else if (const std::optional<Value> hand = section.given("hand"); hand && !section.given("gesture")) {
        hand->remark(Remark::Level::kWarning, R"(has no effect, except beside "gesture" or "signal")");
    }

    for (const MeasureKind& kind : measure_kinds()) {
        section.value(kind.type.name, kind.type, kind.about,
                      [&](const Value& value) { condition = read_measure(kind, value, context); });
    }
    return condition;
}

}  // namespace barehand::settings
