#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "settings/read.h"

namespace barehand::settings {
namespace {

constexpr Range kPlaceMm{-100'000, 100'000};

/// How one kind of measure's thresholds are written.
struct Scale {
    std::string_view suffix;
    float to_si;
    Range range;
    float sign;
};

constexpr Scale kBendScale{"deg", from_degrees(1), {-360, 360}, 1};
constexpr Scale kTurnRateScale{"deg_per_s", from_degrees(1), {-10'000, 10'000}, 1};
constexpr Scale kGapScale{"mm", from_mm(1), {-50, 3000}, -1};
constexpr Scale kSpeedScale{"mm_per_s", from_mm(1), {-20'000, 20'000}, 1};

/// Reads on_*, off_*, rest_* and full_*.
Comparison compared(Section& section, Measure measure, const Scale& scale) {
    const auto key = [&](std::string_view stem) { return fmt::format("{}_{}", stem, scale.suffix); };
    const float on = section.require(key("on")).number(scale.range);
    // `toward_on` is 1 for a threshold that lies beyond the on threshold, and -1 for one that falls short of
    // it.
    const auto beside_on = [&](std::string_view stem, float fallback, float toward_on) {
        const std::optional<Value> value = section.find(key(stem));
        const float given = value ? value->number(scale.range) : fallback;
        if (toward_on * scale.sign * (given - on) < 0) {
            value->expected(fmt::format("at {} {} ({}); the thresholds are the wrong way round",
                                        toward_on * scale.sign > 0 ? "least" : "most", key("on"), on));
        }
        return given;
    };
    const float off = beside_on("off", on, -1);
    const float rest = beside_on("rest", off, -1);
    const float full = beside_on("full", on, 1);
    return {std::move(measure), scale.sign,         on * scale.to_si,
            off * scale.to_si,  rest * scale.to_si, full * scale.to_si};
}

/// Reads within_deg and off_deg, for a measure that is an angle from a target.
Comparison within(Section& section, Measure measure, float usual_slack_deg) {
    const float on_deg = section.require("within_deg").number({0, 180});
    float off_deg = on_deg + usual_slack_deg;
    if (const std::optional<Value> value = section.find("off_deg")) {
        off_deg = value->number({0, 180});
        if (off_deg < on_deg) {
            value->expected(
                fmt::format("at least within_deg ({}); the thresholds are the wrong way round", on_deg));
        }
    }
    return {std::move(measure), -1, from_degrees(on_deg), from_degrees(off_deg), from_degrees(off_deg), 0};
}

JointId joint_in(const std::optional<Value>& value, JointId fallback = kPalm) {
    return value ? JointId{value->index_in(kJointNames)} : fallback;
}

Direction direction_in(const Value& value) {
    Direction direction;
    if (!value.is_object()) {
        direction.kind = value.choice<Direction::Kind>(
            {"up", "down", "forward", "backward", "outward", "inward", "head", "gaze", "other_hand"});
        return direction;
    }
    direction.kind = Direction::Kind::kPoint;
    value.object([&](Section& section) {
        read_anchor(section, direction.anchor);
        direction.point_m = from_mm(1) * section.require("point_mm").triple(kPlaceMm);
    });
    return direction;
}

Comparison read_curl(Section& section) {
    CurlMeasure curl{read_fingers(section.require("fingers"))};
    section.choice("part", curl.part, {"full", "base", "tip"});
    section.choice("of", curl.mean, {"each", "mean"});
    if (const std::optional<Value> finger = section.find("beyond")) {
        curl.beyond = Finger{finger->index_in(kFingerNames)};
    }
    return compared(section, curl, kBendScale);
}

Comparison read_closing(Section& section) {
    return compared(section, ClosingMeasure{read_fingers(section.require("fingers"))}, kTurnRateScale);
}

Comparison read_spread(Section& section) {
    const Names with_a_neighbour = Names(kFingerNames).first(kLittle);
    return compared(section, SpreadMeasure{read_fingers(section.require("fingers"), with_a_neighbour)},
                    kBendScale);
}

Comparison read_distance(Section& section) {
    DistanceMeasure distance{joint_in(section.require("from")), joint_in(section.require("to"))};
    section.choice("to_hand", distance.to_other_hand, {"same", "other"});
    return compared(section, distance, kGapScale);
}

Comparison read_facing(Section& section) {
    FacingMeasure facing{
        section.require("axis").choice<FacingMeasure::Axis>({"palm", "thumb", "fingers", "index"}),
        direction_in(section.require("toward"))};
    section.choice("relation", facing.relation, {"aligned", "opposite", "perpendicular"});
    return within(section, facing, 10);
}

Comparison read_zone(Section& section) {
    ZoneMeasure zone{joint_in(section.find("joint"))};
    read_anchor(section, zone.anchor);
    const Value most = section.require("max_mm");
    zone.box_m = {from_mm(1) * section.require("min_mm").triple(kPlaceMm),
                  from_mm(1) * most.triple(kPlaceMm)};
    if (zone.box_m.isEmpty()) {
        most.expected("each number to be at least that of min_mm");
    }
    float margin_m = from_mm(30);
    section.millimetres("margin_mm", margin_m, {0, 1000});
    return {zone, -1, 0, margin_m, 0, 0};
}

Comparison read_view(Section& section) {
    return within(section, ViewMeasure{joint_in(section.find("joint"))}, 10);
}

Comparison read_speed(Section& section) {
    SpeedMeasure speed{joint_in(section.find("joint"))};
    if (const std::optional<Value> toward = section.find("toward")) {
        speed.toward = direction_in(*toward);
    }
    return compared(section, speed, kSpeedScale);
}

Comparison read_flick(Section& section) {
    return compared(section, FlickMeasure{direction_in(section.require("toward"))}, kTurnRateScale);
}

Comparison read_template(Section& section) {
    TemplateMeasure likeness{read_bones(section.require("bones")), FingerMask().set()};
    if (const std::optional<Value> fingers = section.find("fingers")) {
        likeness.fingers = read_fingers(*fingers);
    }
    return within(section, likeness, 8);
}

// The measures come first, in the order of their readers.
constexpr std::array<std::string_view, 14> kConditionKeys{"curl", "closing", "spread", "distance", "facing",
                                                          "zone", "view",    "speed",  "flick",    "template",
                                                          "all",  "any",     "not",    "gesture"};
constexpr std::array kMeasureReaders{read_curl, read_closing, read_spread, read_distance, read_facing,
                                     read_zone, read_view,    read_speed,  read_flick,    read_template};

Condition read_combination(std::string_view key, const Value& value, const GestureNames& names) {
    if (key == "not") {
        return {Combination{Combination::Logic::kNot, {read_condition(value, names)}}};
    }
    Combination combination{key == "all" ? Combination::Logic::kAll : Combination::Logic::kAny};
    for (const Value& part : value.list()) {
        combination.parts.push_back(read_condition(part, names));
    }
    if (combination.parts.empty()) {
        value.expected("at least one condition");
    }
    return {std::move(combination)};
}

}  // namespace

FingerMask read_fingers(const Value& value, Names names) {
    FingerMask fingers;
    for (const Value& finger : value.one_or_more()) {
        fingers.set(finger.index_in(names));
    }
    if (fingers.none()) {
        value.expected("at least one finger");
    }
    return fingers;
}

BoneDirections read_bones(const Value& value) {
    BoneDirections bones;
    const std::vector<Value> numbers = value.list();
    if (numbers.size() != BoneDirections::SizeAtCompileTime) {
        value.expected("45 numbers: x, y and z of three bones a finger");
    }
    std::transform(numbers.begin(), numbers.end(), bones.data(), [](const Value& number) {
        return number.number({-1, 1});
    });
    if (bones.colwise().norm().minCoeff() < 0.5F) {
        value.expected("each bone's three numbers to be a direction of length 1");
    }
    return bones.colwise().normalized();
}

void read_anchor(Section& section, Anchor& anchor) {
    section.choice("relative_to", anchor, {"head", "body", "room"});
}

Names condition_keys() { return kConditionKeys; }

Condition read_condition(const Value& value, const GestureNames& names) {
    if (value.is_text()) {
        return {names.resolve(value)};
    }
    Condition condition;
    value.object([&](Section& section) { condition = read_condition_in(section, names); });
    return condition;
}

Condition read_condition_in(Section& section, const GestureNames& names) {
    std::vector<std::size_t> stated;
    for (std::size_t index = 0; index < kConditionKeys.size(); ++index) {
        if (section.find(kConditionKeys[index])) {
            stated.push_back(index);
        }
    }
    if (stated.size() != 1) {
        section.value().expected(
            fmt::format("exactly one of the conditions \"{}\"", fmt::join(kConditionKeys, "\", \"")));
    }
    const std::string_view key = kConditionKeys[stated.front()];
    if (key == "gesture") {
        return {names.resolve(section)};
    }
    if (stated.front() >= kMeasureReaders.size()) {
        return read_combination(key, section.require(key), names);
    }
    Condition condition;
    section.object(key, [&](Section& measure) {
        measure.explain_missing_keys(" (a condition is never merged, so state all of it)");
        condition.kind = kMeasureReaders[stated.front()](measure);
    });
    return condition;
}

}  // namespace barehand::settings
