#include <fmt/format.h>

#include <algorithm>

#include "settings/intent_gestures.h"
#include "settings/read.h"

namespace barehand::settings {
namespace {

void read_timing(Section& section, TimingParams& timing) {
    constexpr Range kDelayMs{0, 60'000};
    section.choice("mode", timing.mode, {"hold", "tap", "double_tap", "toggle", "latch", "pulse"});
    section.milliseconds("hold_ms", timing.hold, kDelayMs);
    section.milliseconds("min_on_ms", timing.min_on, kDelayMs);
    section.milliseconds("release_ms", timing.release, kDelayMs);
    timing.release_in_swing = timing.release;
    timing.release_after_loss = timing.release;
    section.milliseconds("release_in_swing_ms", timing.release_in_swing, kDelayMs);
    section.milliseconds("release_after_loss_ms", timing.release_after_loss, kDelayMs);
    section.milliseconds("cooldown_ms", timing.cooldown, kDelayMs);
    section.milliseconds("check_every_ms", timing.check_interval, kDelayMs);
    section.milliseconds("tap_ms", timing.tap, kDelayMs);
    section.millimetres("tap_travel_mm", timing.tap_travel_m, {0, 3000});
    section.milliseconds("pulse_ms", timing.pulse, {1, 60'000});
}

/// A change to a gesture under a misspelt name arrives as a new gesture with no condition.
void reject_if_misspelt(Section& section, const GestureNames& names, std::string_view name) {
    const Names keys = condition_keys();
    if (std::any_of(keys.begin(), keys.end(), [&](std::string_view key) { return section.find(key); })) {
        return;
    }
    std::vector<std::string_view> others(names.all.begin(), names.all.end());
    std::erase(others, name);
    if (const std::string_view guess = nearest(name, others); is_slip_for(name, guess)) {
        section.value().expected(
            fmt::format("a condition, since this is a new gesture and not \"{}\"", guess));
    }
}

/// Whether the gesture says where the palm must face, or is the headset's own.
bool overrides_headset(const Gesture& gesture) {
    bool overrides = false;
    const auto visit = [&](const Condition& leaf, bool affirmed) {
        const auto* comparison = std::get_if<Comparison>(&leaf.kind);
        const auto* facing =
            comparison != nullptr ? std::get_if<FacingMeasure>(&comparison->measure) : nullptr;
        const auto* signal = std::get_if<SignalReference>(&leaf.kind);
        overrides =
            overrides || (affirmed && facing != nullptr && facing->axis == FacingMeasure::Axis::kPalmSide) ||
            (affirmed && signal != nullptr && signal->signal == SignalReference::Signal::kHeadsetMenu);
    };
    for_each_leaf(gesture.shape, visit);
    if (gesture.start) {
        for_each_leaf(*gesture.start, visit);
    }
    return overrides;
}

void read_gesture(Section& section, const GestureNames& names, HandParams& hand, Gesture& gesture) {
    const auto place = [&](const char* part, bool wanted) {
        return ConditionPlace{names, hand.intent.masked(), hand.gestures.conditions, gesture.name, part,
                              wanted};
    };
    reject_if_misspelt(section, names, gesture.name);
    gesture.shape = read_condition_in(section, place("shape", true));
    if (const std::optional<Value> start = section.find("start")) {
        gesture.start = read_condition(*start, place("start", true));
    }
    if (const std::optional<Value> unless = section.find("unless")) {
        gesture.unless = read_condition(*unless, place("unless", false));
    }
    if (const std::optional<Value> group = section.find("group")) {
        gesture.group = group->text();
    }
    section.flag("anywhere", gesture.anywhere);
    read_timing(section, gesture.timing);
    if (gesture.timing.mode == TimingParams::Mode::kLatch || section.find("until")) {
        gesture.until = read_condition(section.require("until"), place("until", true));
    }
    gesture.overrides_headset = overrides_headset(gesture);
    tune_intent(gesture, hand.intent);
}

}  // namespace

GestureReference GestureNames::resolve(const Value& name, bool other_hand) const {
    const Side owner = other_hand ? other(side) : side;
    const auto found = std::lower_bound(all.begin(), all.end(), name.text());
    if (found == all.end() || *found != name.text()) {
        name.expected(all.empty() ? "the name of a gesture, but none is defined"
                                  : fmt::format("the name of a gesture (the nearest is \"{}\")",
                                                nearest(name.text(), std::vector<std::string_view>(
                                                                         all.begin(), all.end()))));
    }
    const auto id = static_cast<GestureId>(found - all.begin());
    if (!defined[owner][id]) {
        name.expected(fmt::format("a gesture that the {} hand has too", name_of(owner)));
    }
    return {id, other_hand};
}

GestureReference GestureNames::resolve(Section& section) const {
    bool other_hand = false;
    section.choice("hand", other_hand, {"same", "other"});
    return resolve(section.require("gesture"), other_hand);
}

void read_gestures(Section& root, const GestureNames& names, HandParams& hand) {
    GestureParams& params = hand.gestures;
    params.gestures.resize(names.all.size());
    if (const std::optional<Value> gestures = root.find("gestures")) {
        auto entries = gestures->entries();
        // The fist comes first, since it masks fingers for the rest.
        std::stable_partition(entries.begin(), entries.end(),
                              [](const auto& entry) { return entry.first == kIntentGestures[kGrip]; });
        for (const auto& [name, value] : entries) {
            Gesture& gesture =
                params.gestures[std::find(names.all.begin(), names.all.end(), name) - names.all.begin()];
            gesture.name = name;
            value.object([&](Section& section) { read_gesture(section, names, hand, gesture); });
        }
    }
    if (const std::optional<Value> gate = root.find("start_gate")) {
        params.start_gate =
            read_condition(*gate, {names, hand.intent.masked(), params.conditions, "", "start_gate"});
    }
}

}  // namespace barehand::settings
