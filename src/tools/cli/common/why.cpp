#include "tools/cli/common/why.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace barehand::cli {
namespace {

using Kind = ConditionLegend::Kind;

void append(Sentence& sentence, const Sentence& more) {
    sentence.insert(sentence.end(), more.begin(), more.end());
}

std::string key_of(const GestureLegend& gesture, std::string_view setting) {
    return fmt::format("gestures.{}.{}", gesture.name, setting);
}

/// The names of the measure and its threshold, such as "curl" and "on_deg", if a file can override that one
/// key without restating the condition.
std::optional<std::pair<std::string, std::string>> adjustable_key(const ConditionLegend& condition) {
    const std::string prefix = fmt::format("gestures.{}.", condition.gesture);
    const std::string rest = condition.start.key.substr(std::min(prefix.size(), condition.start.key.size()));
    const std::size_t dot = rest.find('.');
    const bool is_alone = condition.kind == Kind::kMeasure && condition.part == "shape" &&
                          condition.parent == kNoCondition && dot != std::string::npos &&
                          dot == rest.rfind('.') && !rest.starts_with("not.");
    return is_alone ? std::optional(std::pair(rest.substr(0, dot), rest.substr(dot + 1))) : std::nullopt;
}

std::string change_for(const ConditionLegend& condition) {
    const std::string& key = condition.start.key;
    if (condition.kind != Kind::kMeasure || key.ends_with(".zone")) {
        return fmt::format("Change {}.", key);
    }
    return fmt::format("{} {}.", condition.needs_more ? "Lower" : "Raise", key);
}

/// States the condition's current value, and the value that it needs.
Sentence statement_of(const HandLegend& legend, ConditionId id) {
    const ConditionLegend& condition = legend.conditions.at(static_cast<std::size_t>(id));
    if (condition.kind != Kind::kAllOf && condition.kind != Kind::kOneOf) {
        const std::string subject =
            condition.kind == Kind::kMeasure
                ? condition.subject
                : fmt::format("{}\"{}\"", condition.other_hand ? "the other hand's " : "", condition.subject);
        return {subject + " is ", id, " (needs " + need_of(condition) + ")"};
    }
    Sentence sentence;
    for (std::size_t part = 0; part < legend.conditions.size(); ++part) {
        if (legend.conditions[part].parent == id) {
            const bool is_all = condition.kind == Kind::kAllOf;
            sentence.emplace_back(!sentence.empty() ? (is_all ? " and " : ", or ")
                                                    : (is_all ? "" : "any one of these would do: "));
            append(sentence, statement_of(legend, static_cast<ConditionId>(part)));
        }
    }
    return sentence;
}

Sentence explain_condition(const HandLegend& legend, const HandReading& reading, ConditionId id) {
    if (id == kNoCondition) {
        return {"not made."};
    }
    const ConditionLegend& condition = legend.conditions.at(static_cast<std::size_t>(id));
    const auto named =
        std::find_if(legend.gestures.begin(), legend.gestures.end(),
                     [&](const GestureLegend& each) { return each.name == condition.subject; });
    if (condition.kind == Kind::kGesture && condition.needs_more && !condition.other_hand &&
        named != legend.gestures.end()) {
        Sentence sentence{fmt::format("it needs \"{}\", and there ", named->name)};
        append(sentence, why(legend, reading, static_cast<std::size_t>(named - legend.gestures.begin())));
        return sentence;
    }
    Sentence sentence = statement_of(legend, id);
    const bool is_adjustable =
        condition.kind != Kind::kSignal && (condition.kind != Kind::kMeasure ||
                                            !std::isnan(reading.conditions.at(static_cast<std::size_t>(id))));
    sentence.emplace_back(is_adjustable ? ". " + change_for(condition) : ".");
    return sentence;
}

Sentence explain_intent(const HandLegend& legend, const GestureLegend& gesture, HoldBack hold_back) {
    const ConditionLegend& shape = legend.conditions.at(static_cast<std::size_t>(gesture.shape));
    const auto touched = [&](const std::string& but) -> Sentence {
        return {"the tips are ", gesture.shape, " apart, but " + but};
    };
    switch (hold_back) {
        case HoldBack::kNone:
        case HoldBack::kNotClosed:
            return {gesture.is_pinch ? "the tips are " : shape.subject + " is ", gesture.shape,
                    fmt::format("{} (needs {}). {}", gesture.is_pinch ? " apart" : "", need_of(shape),
                                change_for(shape))};
        case HoldBack::kNotReopened:
            return {
                fmt::format("the fingers did not open far enough first. Open them further, or move {} nearer "
                            "to {:.4g}{}.",
                            shape.end.key, shape.start.value, shape.unit)};
        case HoldBack::kTrackerJump:
            return {"the tracker jumped further than fingers can move. It counts if it lasts."};
        case HoldBack::kTooBrief:
            return touched(
                "too briefly to be told from a brush. Hold it a moment longer, or with the other "
                "fingers more open. Raising gestures.fist.curl.on_deg lets them curl more.");
        case HoldBack::kJustFound:
            return {"the hand has only just been found. It counts if the hand stays in sight."};
        case HoldBack::kMasked:
            return {"this finger is masked. Add it to gestures.fist.curl.fingers to use it."};
        case HoldBack::kAnotherFinger:
            return touched(
                "the thumb is as near to another finger, or this one is no more bent than the rest. "
                "Keep the others away, or mask one in gestures.fist.curl.fingers.");
        case HoldBack::kClosingFist:
            return touched(
                "the hand is closing into a fist. Keep the other fingers more open, or raise "
                "gestures.fist.curl.on_deg.");
        case HoldBack::kLeavingFist:
            return touched(
                "the finger is still coming out of a fist. Open the hand first, or hold the pinch longer.");
        case HoldBack::kNoGrip:
            return {"the other fingers are not gripping. Close them, or lower gestures.fist.curl.on_deg."};
        case HoldBack::kNotArmed:
            return {"the index is bent by ", gesture.shape,
                    fmt::format(", and has not been held out at {:.0f}° or less for 0.3 s. Straighten it, or "
                                "raise {}.",
                                (shape.start.value + shape.end.value) / 2, shape.start.key)};
        case HoldBack::kPinching:
            return {"the index is pinching."};
        case HoldBack::kHeldOver:
            return {
                "it was already made when the hand was found, or given back by the headset. Let go, and make "
                "it again."};
        case HoldBack::kPalmToFace:
            break;
    }
    return touched(
        fmt::format("the palm is toward the face, which is the headset's own pinch. Turn the palm "
                    "away, or give {} a \"facing\" of the palm.",
                    key_of(gesture, "start")));
}

Sentence prefixed(std::string lead, const Sentence& rest) {
    Sentence sentence{std::move(lead)};
    append(sentence, rest);
    return sentence;
}

/// The default start gate is too deeply nested to describe in a sentence, so a condition is named only if a
/// single measure is the cause.
Sentence explain_start_gate(const HandLegend& legend, const HandReading& reading,
                            const GestureLegend& gesture, ConditionId id) {
    const std::string advice =
        fmt::format("Set {} to true, or change start_gate.", key_of(gesture, "anywhere"));
    if (id == kNoCondition || legend.conditions.at(static_cast<std::size_t>(id)).kind != Kind::kMeasure) {
        return {
            "made, but not where presses may start, which by default is in front of you or where you look. " +
            advice};
    }
    Sentence sentence =
        prefixed("made, but the start gate is shut: ", explain_condition(legend, reading, id));
    sentence.emplace_back(fmt::format(" Or set {} to true.", key_of(gesture, "anywhere")));
    return sentence;
}

}  // namespace

Sentence why(const HandLegend& legend, const HandReading& reading, std::size_t gesture) {
    const GestureLegend& named = legend.gestures.at(gesture);
    const GestureReading& state = reading.gestures.at(gesture);
    switch (state.obstacle) {
        case Obstacle::kNone:
            return {"on"};
        case Obstacle::kNoHand:
            return {"there is no bare hand."};
        case Obstacle::kUnseen:
            return {"the hand is out of sight."};
        case Obstacle::kShape:
            return explain_condition(legend, reading, state.condition);
        case Obstacle::kIntent:
            return explain_intent(legend, named, state.hold_back);
        case Obstacle::kUnless:
            return prefixed("made, but ruled out: ", explain_condition(legend, reading, state.condition));
        case Obstacle::kStart:
            return prefixed("made, but it may not start: ",
                            explain_condition(legend, reading, state.condition));
        case Obstacle::kStartGate:
            return explain_start_gate(legend, reading, named, state.condition);
        case Obstacle::kSystemGesture:
            return {"made, but the headset has taken the hand for its own menu. Turn the palm away."};
        case Obstacle::kJustFound:
            return explain_intent(legend, named, HoldBack::kJustFound);
        case Obstacle::kHeldOver:
            return explain_intent(legend, named, HoldBack::kHeldOver);
        case Obstacle::kGroup:
            return {fmt::format("made, but another gesture of its group has the hand. Change {}.",
                                key_of(named, "group"))};
        case Obstacle::kCooldown:
            return {fmt::format("made, but within {:.0f} ms of the last one. Lower {}.", named.cooldown_ms,
                                key_of(named, "cooldown_ms"))};
        case Obstacle::kHold:
            return {fmt::format("made, but not yet held for {:.0f} ms. Lower {}.", named.hold_ms,
                                key_of(named, "hold_ms"))};
        case Obstacle::kMode:
            break;
    }
    return {fmt::format("made, and waiting for the next step of {}, such as the end of a tap.",
                        key_of(named, "mode"))};
}

std::string text_of(const Sentence& sentence, const HandLegend& legend, const HandReading& reading) {
    std::string text;
    for (const auto& piece : sentence) {
        if (const auto* words = std::get_if<std::string>(&piece)) {
            text += *words;
            continue;
        }
        const auto index = static_cast<std::size_t>(std::get<ConditionId>(piece));
        const ConditionLegend& condition = legend.conditions.at(index);
        const float value = reading.conditions.at(index) * condition.units_per_si;
        text += std::isnan(value)                  ? "unknown"
                : condition.kind == Kind::kMeasure ? fmt::format("{}{}", std::lround(value), condition.unit)
                : value > 0                        ? "on"
                                                   : "off";
    }
    return text;
}

std::string need_of(const ConditionLegend& condition) {
    if (condition.kind == Kind::kAllOf || condition.kind == Kind::kOneOf) {
        return condition.kind == Kind::kAllOf ? "all of these" : "any one of these";
    }
    if (condition.kind != Kind::kMeasure) {
        return condition.needs_more ? "on" : "off";
    }
    return fmt::format("{:.4g}{} or {}", condition.start.value, condition.unit,
                       condition.needs_more ? "more" : "less");
}

std::optional<std::string> remedy_for(const HandLegend& legend, const HandReading& reading,
                                      std::size_t gesture, double made_for_ms) {
    const GestureLegend& named = legend.gestures.at(gesture);
    const GestureReading& state = reading.gestures.at(gesture);
    nlohmann::json change;
    if (state.obstacle == Obstacle::kHold) {
        change["hold_ms"] = std::lround(0.7 * made_for_ms);
    } else if (state.obstacle == Obstacle::kCooldown) {
        change["cooldown_ms"] = 0;
    } else if (state.obstacle == Obstacle::kStartGate) {
        change["anywhere"] = true;
    } else if (state.obstacle == Obstacle::kShape ||
               (state.obstacle == Obstacle::kIntent && state.hold_back == HoldBack::kNotClosed)) {
        const auto index = static_cast<std::size_t>(named.shape);
        const ConditionLegend& shape = legend.conditions.at(index);
        const float value = reading.conditions.at(index) * shape.units_per_si;
        // The hand only touched this value, and a press must stay past the threshold for a while, so the new
        // threshold needs a margin.
        const float margin = std::max(3.0F, 0.08F * std::abs(value));
        // A looser pinch than this is close to a relaxed hand, so it is left to `calibrate`, which verifies
        // its thresholds.
        constexpr float kMinPinchNearness = 0.7F;
        const bool is_safe = !named.is_pinch || state.nearness >= kMinPinchNearness;
        if (const auto key = adjustable_key(shape); key && std::isfinite(value) && is_safe) {
            change[key->first][key->second] = std::lround(shape.needs_more ? value - margin : value + margin);
        }
    }
    const nlohmann::json file{{"gestures", {{named.name, change}}}};
    return change.is_null()
               ? std::nullopt
               : std::optional(file.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

bool presses_something(const GestureLegend& gesture) {
    const bool only_touches =
        gesture.drives.ends_with("_touch") && gesture.drives.find(',') == std::string::npos;
    return !gesture.drives.empty() && !only_touches;
}

}  // namespace barehand::cli
