#include "gesture/legend.h"

#include <fmt/format.h>

namespace barehand {
namespace {

template <typename Enum>
std::string_view word_for(Enum value, std::initializer_list<std::string_view> words) {
    return words.begin()[static_cast<std::size_t>(value)];
}

std::string words_for(const FingerMask& fingers) {
    std::string text;
    for (const Finger finger : kFingers) {
        if (fingers[finger]) {
            text.append(text.empty() ? "" : ", ").append(kFingerNames[finger]);
        }
    }
    return text;
}

std::string_view words_for(const Direction& direction) {
    return word_for(direction.kind, {"up", "down", "forward", "backward", "outward", "inward", "the head",
                                     "the gaze", "the other hand", "its point"});
}

std::string words_for(const CurlMeasure& curl) {
    return fmt::format("{}{}curl of {}{}{}",
                       curl.fingers.count() == 1 ? ""
                       : curl.mean               ? "mean "
                                                 : "least ",
                       word_for(curl.part, {"", "base ", "tip "}), words_for(curl.fingers),
                       curl.beyond ? " beyond " : "", curl.beyond ? kFingerNames[*curl.beyond] : "");
}

std::string words_for(const ClosingMeasure& closing) {
    return "closing speed of " + words_for(closing.fingers);
}

std::string words_for(const SpreadMeasure& spread) { return "spread of " + words_for(spread.fingers); }

std::string words_for(const DistanceMeasure& distance) {
    return fmt::format("gap from {} to {}{}", kJointNames[distance.from],
                       distance.to_other_hand ? "the other " : "", kJointNames[distance.to]);
}

std::string words_for(const FacingMeasure& facing) {
    return fmt::format("angle of {} from being {} {}",
                       word_for(facing.axis, {"palm", "thumb", "fingers", "index"}),
                       word_for(facing.relation, {"aligned with", "opposite", "perpendicular to"}),
                       words_for(facing.toward));
}

std::string words_for(const ZoneMeasure& zone) {
    return fmt::format("distance of {} outside its {} zone", kJointNames[zone.joint],
                       word_for(zone.anchor, {"head", "body", "room"}));
}

std::string words_for(const ViewMeasure& view) {
    return fmt::format("angle of {} from the gaze", kJointNames[view.joint]);
}

std::string words_for(const SpeedMeasure& speed) {
    return fmt::format("speed of {}{}{}", kJointNames[speed.joint], speed.toward ? " toward " : "",
                       speed.toward ? words_for(*speed.toward) : "");
}

std::string words_for(const FlickMeasure& flick) {
    return fmt::format("flick toward {}", words_for(flick.toward));
}

std::string words_for(const TemplateMeasure& /*likeness*/) { return "difference from its template"; }

class LegendWriter {
public:
    LegendWriter(const GestureParams& params, const GestureParams& other_hand, HandLegend& legend)
        : params_(params), other_hand_(other_hand), legend_(legend) {}

    void add(const Condition& condition, const ConditionLegend& place, bool wanted) {
        if (const auto* combination = std::get_if<Combination>(&condition.kind)) {
            for (const Condition& part : combination->parts) {
                add(part, place, wanted != (combination->logic == Combination::Logic::kNot));
            }
        } else if (const auto* comparison = std::get_if<Comparison>(&condition.kind)) {
            describe(*comparison, wanted, legend_.conditions.emplace_back(place));
        } else {
            describe(std::get<GestureReference>(condition.kind), wanted,
                     legend_.conditions.emplace_back(place));
        }
    }

private:
    static void describe(const Comparison& comparison, bool wanted, ConditionLegend& entry) {
        const DisplayUnit unit = display_unit_of(comparison.measure);
        entry.measure =
            std::visit([](const auto& measure) { return words_for(measure); }, comparison.measure);
        entry.unit = unit.name;
        entry.on = (wanted ? comparison.on : comparison.off) * unit.per_si_unit;
        entry.off = (wanted ? comparison.off : comparison.on) * unit.per_si_unit;
        entry.needs_more = wanted == (comparison.sign > 0);
        const auto* const relation =
            wanted ? (entry.needs_more ? "at least" : "at most") : (entry.needs_more ? "over" : "under");
        entry.need = fmt::format("{} {:.4g}{}", relation, entry.on, entry.unit);
    }

    void describe(const GestureReference& reference, bool wanted, ConditionLegend& entry) const {
        entry.measure = reference.other_hand
                            ? "the other hand's " + other_hand_.gestures[reference.gesture].name
                            : params_.gestures[reference.gesture].name;
        entry.need = wanted ? "on" : "off";
        entry.on = entry.off = 0.5F;
        entry.needs_more = wanted;
    }

    const GestureParams& params_;
    const GestureParams& other_hand_;
    HandLegend& legend_;
};

}  // namespace

DisplayUnit display_unit_of(const Measure& measure) {
    if (std::holds_alternative<DistanceMeasure>(measure) || std::holds_alternative<ZoneMeasure>(measure)) {
        return {" mm", to_mm(1)};
    }
    if (std::holds_alternative<SpeedMeasure>(measure)) {
        return {" mm/s", to_mm(1)};
    }
    const bool is_rate =
        std::holds_alternative<ClosingMeasure>(measure) || std::holds_alternative<FlickMeasure>(measure);
    return {is_rate ? "°/s" : "°", to_degrees(1)};
}

HandLegend legend_of(const GestureParams& params, const GestureParams& other_hand) {
    HandLegend legend;
    LegendWriter writer(params, other_hand, legend);
    if (params.start_gate) {
        writer.add(*params.start_gate, {"", "start_gate"}, true);
    }
    for (const std::vector<GestureId>& round : params.rounds) {
        for (const GestureId id : round) {
            const Gesture& gesture = params.gestures[id];
            legend.gestures.push_back({gesture.name});
            writer.add(gesture.shape, {gesture.name, "shape"}, true);
            if (gesture.unless) {
                writer.add(*gesture.unless, {gesture.name, "unless"}, false);
            }
            if (gesture.start) {
                writer.add(*gesture.start, {gesture.name, "start"}, true);
            }
        }
    }
    return legend;
}

}  // namespace barehand
