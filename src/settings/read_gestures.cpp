#include <fmt/format.h>

#include <algorithm>

#include "settings/intent_gestures.h"
#include "settings/read.h"

namespace barehand::settings {
namespace {

void declare_timing(Section& section, TimingParams& timing) {
    using Mode = TimingParams::Mode;
    constexpr Range kDelayMs{0, 60'000};
    section.choice("mode", timing.mode,
                   {{"hold", "On while the shape is held."},
                    {"tap", "A pulse after one brief hold."},
                    {"double_tap", "A pulse after two brief holds."},
                    {"toggle", "On until the shape is made again."},
                    {"latch", "On until `until`."},
                    {"pulse", "A pulse when the shape is made."}},
                   "When the gesture is on.");
    section.milliseconds("hold_ms", timing.hold, kDelayMs,
                         "How long the shape must be held before it counts.");
    section.milliseconds("min_on_ms", timing.min_on, kDelayMs,
                         "Once the shape counts, it counts for at least this long.");
    section.milliseconds("release_ms", timing.release, kDelayMs,
                         "How long the shape must be absent before it ends.");
    timing.release_in_swing = timing.release;
    timing.release_after_loss = timing.release;
    section.milliseconds("release_in_swing_ms", timing.release_in_swing, kDelayMs,
                         {"Replaces `release_ms` during a throw.", "`release_ms`"});
    section.milliseconds("release_after_loss_ms", timing.release_after_loss, kDelayMs,
                         {"Replaces `release_ms` just after tracking returns.", "`release_ms`"});
    section.milliseconds("cooldown_ms", timing.cooldown, kDelayMs,
                         "The minimum time from the gesture's end to its next start.");
    section.milliseconds("check_every_ms", timing.check_interval, kDelayMs,
                         "The minimum time between checks of the shape.");
    section.milliseconds("tap_ms", timing.tap, kDelayMs,
                         "The longest hold that counts as a tap, and the longest wait for the second tap.");
    section.millimetres("tap_travel_mm", timing.tap_travel_m, {0, 3000},
                        "A hold during which the hand moves further than this is not a tap.");
    section.milliseconds("pulse_ms", timing.pulse, {1, 60'000}, "The length of a pulse.");

    const bool taps = timing.mode == Mode::kTap || timing.mode == Mode::kDoubleTap;
    section.hint_unless({"tap_ms", "tap_travel_mm"}, taps, R"(the mode "tap" or "double_tap")");
    section.hint_unless({"pulse_ms"}, taps || timing.mode == Mode::kPulse,
                        R"(the mode "pulse", "tap" or "double_tap")");
    section.hint_unless({"until"}, timing.mode == Mode::kLatch || timing.mode == Mode::kToggle,
                        R"(the mode "latch" or "toggle")");
}

/// Whether the gesture may be made during the headset's system gesture. It may if it requires a direction of
/// the palm, or is the headset's menu gesture itself.
bool overrides_system_gesture(const Gesture& gesture) {
    bool overrides = false;
    const auto visit = [&](const Condition& leaf, bool is_positive) {
        const auto* comparison = std::get_if<Comparison>(&leaf.kind);
        const auto* facing =
            comparison != nullptr ? std::get_if<FacingMeasure>(&comparison->measure) : nullptr;
        const auto* signal = std::get_if<SignalReference>(&leaf.kind);
        overrides =
            overrides ||
            (is_positive && facing != nullptr && facing->axis == FacingMeasure::Axis::kPalmSide) ||
            (is_positive && signal != nullptr && signal->signal == SignalReference::Signal::kHeadsetMenu);
    };
    for_each_leaf(gesture.shape, visit);
    if (gesture.start) {
        for_each_leaf(*gesture.start, visit);
    }
    return overrides;
}

constexpr NamedType kGroupType{"group", "a name", Type::text};
constexpr NamedType kLabelType{"label", "a few words", Type::text};

void declare_gesture(Section& section, const GestureNames& names, HandParams& hand, Gesture& gesture) {
    const auto context = [&](const char* part, bool wanted) {
        return ConditionContext{names, hand.intent.masked(), hand.gestures.conditions, gesture.name, part,
                                wanted};
    };
    gesture.shape = declare_condition(section, context("shape", true));
    section.value("start", kConditionType,
                  "An extra condition that must be true only for the gesture to start.",
                  [&](const Value& start) { gesture.start = read_condition(start, context("start", true)); });
    section.value(
        "unless", kConditionType, "While this is true, the gesture cannot start, and ends if it is on.",
        [&](const Value& unless) { gesture.unless = read_condition(unless, context("unless", false)); });
    section.value("until", kConditionType, "Ends a latch or a toggle; a latch must have it.",
                  [&](const Value& until) { gesture.until = read_condition(until, context("until", true)); });
    section.value(
        "group", kGroupType,
        "Of the gestures in one group, only the best match starts, and none starts while another is held.",
        [&](const Value& group) { gesture.group = group.text(); });
    section.value("label", kLabelType,
                  {"How to make the gesture, as the headset's menu and card say it.", "its name"},
                  [&](const Value& label) { gesture.label = label.text(); });
    section.flag("anywhere", gesture.anywhere, "Lets the gesture start outside `start_gate`.");
    declare_timing(section, gesture.timing);
    section.require(gesture.until || gesture.timing.mode != TimingParams::Mode::kLatch,
                    R"(expected the key "until", which ends a latch)");
    gesture.overrides_system_gesture = overrides_system_gesture(gesture);
    attach_to_intent_stage(gesture, hand.intent);
}

Type gesture_type() {
    HandParams hand;
    Gesture gesture;
    return Section::type_of([&](Section& section) { declare_gesture(section, {}, hand, gesture); });
}

constexpr NamedType kGestureType{"gesture", "", gesture_type};
constexpr NamedType kGesturesType{"gestures", "", [] { return Type::map(Type::of(kGestureType)); }};

void read_gestures(const Value& table, const GestureNames& names, HandParams& hand) {
    auto entries = table.entries();
    // The fist is read first, because its list of fingers decides which fingers the other gestures ignore.
    std::stable_partition(entries.begin(), entries.end(),
                          [](const auto& entry) { return entry.first == kIntentGestures[kGrip]; });
    for (const auto& [name, value] : entries) {
        Gesture& gesture =
            hand.gestures.gestures[std::find(names.all.begin(), names.all.end(), name) - names.all.begin()];
        gesture.name = name;
        value.object([&](Section& section) { declare_gesture(section, names, hand, gesture); });
    }
}

}  // namespace

constexpr NamedType kGestureNameType{"gesture_name", "a gesture", Type::text};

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

void declare_gestures(Section& root, const GestureNames& names, HandParams& hand) {
    GestureParams& params = hand.gestures;
    params.gestures.resize(names.all.size());
    root.value("gestures", kGesturesType, "Gesture definitions, under names that you choose.",
               [&](const Value& table) { read_gestures(table, names, hand); });
    root.value("start_gate", kConditionType,
               "Must be true for a gesture to start, if the gesture drives a binding, a handle or a command.",
               [&](const Value& gate) {
                   params.start_gate = read_condition(
                       gate, {names, hand.intent.masked(), params.conditions, "", "start_gate"});
               });
}

}  // namespace barehand::settings
