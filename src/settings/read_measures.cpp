// Each measure's keys, and the words in which watch and view describe it.
#include <fmt/format.h>

#include <algorithm>

#include "settings/read.h"

namespace barehand::settings {
namespace {

constexpr Range kPlaceMm{-100'000, 100'000};

/// How one kind of measure's thresholds are written.
struct Scale {
    std::string_view suffix;
    std::string_view unit;
    float to_si;
    Range range;
    float sign;
};

constexpr Scale kBendScale{"deg", "°", from_degrees(1), {-360, 360}, 1};
constexpr Scale kTurnRateScale{"deg_per_s", "°/s", from_degrees(1), {-10'000, 10'000}, 1};
constexpr Scale kGapScale{"mm", " mm", from_mm(1), {-50, 3000}, -1};
constexpr Scale kSpeedScale{"mm_per_s", " mm/s", from_mm(1), {-20'000, 20'000}, 1};

/// An off threshold that is not stated follows the on threshold.
StatedMeasure stated(Section& section, Comparison comparison, std::string subject, const Scale& scale,
                     std::string_view on_key, std::string_view off_key) {
    const auto whole = [&](std::string_view key) { return fmt::format("{}.{}", section.value().key(), key); };
    return {std::move(comparison), std::move(subject), scale.unit,
            1 / scale.to_si,       whole(on_key),      whole(section.find(off_key) ? off_key : on_key)};
}

/// Reads on_*, off_*, rest_* and full_*.
StatedMeasure compared(Section& section, Measure measure, std::string subject, const Scale& scale) {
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
    return stated(section,
                  {std::move(measure), scale.sign, on * scale.to_si, off * scale.to_si, rest * scale.to_si,
                   full * scale.to_si},
                  std::move(subject), scale, key("on"), key("off"));
}

/// Reads within_deg and off_deg, for a measure that is an angle from a target.
StatedMeasure within(Section& section, Measure measure, std::string subject, float usual_slack_deg) {
    const float on_deg = section.require("within_deg").number({0, 180});
    float off_deg = on_deg + usual_slack_deg;
    if (const std::optional<Value> value = section.find("off_deg")) {
        off_deg = value->number({0, 180});
        if (off_deg < on_deg) {
            value->expected(
                fmt::format("at least within_deg ({}); the thresholds are the wrong way round", on_deg));
        }
    }
    return stated(
        section,
        {std::move(measure), -1, from_degrees(on_deg), from_degrees(off_deg), from_degrees(off_deg), 0},
        std::move(subject), kBendScale, "within_deg", "off_deg");
}

/// A masked finger is left out of every list that has others.
FingerMask unmasked(const FingerMask& fingers, const FingerMask& masked) {
    return (fingers & ~masked).any() ? fingers & ~masked : fingers;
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

template <typename Enum>
std::string_view word_for(Enum value, std::initializer_list<std::string_view> words) {
    return words.begin()[static_cast<std::size_t>(value)];
}

/// Such as "the middle, ring and little fingers".
std::string words_for(const FingerMask& fingers) {
    std::string text = "the ";
    std::size_t left = fingers.count();
    for (const Finger finger : kFingers) {
        if (fingers[finger]) {
            --left;
            text.append(kFingerNames[finger]).append(left > 1 ? ", " : left == 1 ? " and " : "");
        }
    }
    return text + (fingers.count() > 1 ? " fingers" : fingers[kThumb] ? "" : " finger");
}

std::string words_for(JointId joint) {
    std::string text(kJointNames[joint]);
    std::replace(text.begin(), text.end(), '_', ' ');
    return text;
}

std::string_view words_for(const Direction& direction) {
    return word_for(direction.kind,
                    {"up", "down", "forward", "backward", "outward", "inward", "toward the head",
                     "along the gaze", "toward the other hand", "toward its point"});
}

StatedMeasure read_curl(Section& section, const FingerMask& masked) {
    CurlMeasure curl{unmasked(read_fingers(section.require("fingers")), masked)};
    section.choice("part", curl.part, {"full", "base", "tip"});
    section.choice("of", curl.mean, {"each", "mean"});
    std::string subject =
        fmt::format("the {}{}bend of {}", curl.mean && curl.fingers.count() > 1 ? "mean " : "",
                    word_for(curl.part, {"", "knuckle ", "outer "}), words_for(curl.fingers));
    if (const std::optional<Value> finger = section.find("beyond")) {
        curl.beyond = Finger{finger->index_in(kFingerNames)};
        subject += " beyond " + words_for(FingerMask().set(*curl.beyond));
        // Nothing is bent beyond a masked finger.
        curl.fingers = masked[*curl.beyond] ? FingerMask().set(*curl.beyond) : curl.fingers;
    }
    return compared(section, curl, std::move(subject), kBendScale);
}

StatedMeasure read_closing(Section& section, const FingerMask& masked) {
    const ClosingMeasure closing{unmasked(read_fingers(section.require("fingers")), masked)};
    return compared(section, closing, "the closing speed of " + words_for(closing.fingers), kTurnRateScale);
}

StatedMeasure read_spread(Section& section, const FingerMask& masked) {
    const Names with_a_neighbour = Names(kFingerNames).first(kLittle);
    const SpreadMeasure spread{unmasked(read_fingers(section.require("fingers"), with_a_neighbour), masked)};
    return compared(section, spread, "the spread of " + words_for(spread.fingers), kBendScale);
}

StatedMeasure read_distance(Section& section, const FingerMask& /*masked*/) {
    DistanceMeasure distance{joint_in(section.require("from")), joint_in(section.require("to"))};
    section.choice("to_hand", distance.to_other_hand, {"same", "other"});
    return compared(section, distance,
                    fmt::format("the gap from {} to {}{}", words_for(distance.from),
                                distance.to_other_hand ? "the other hand's " : "", words_for(distance.to)),
                    kGapScale);
}

StatedMeasure read_facing(Section& section, const FingerMask& /*masked*/) {
    FacingMeasure facing{
        section.require("axis").choice<FacingMeasure::Axis>({"palm", "thumb", "fingers", "index"}),
        direction_in(section.require("toward"))};
    section.choice("relation", facing.relation, {"aligned", "opposite", "perpendicular"});
    return within(section, facing,
                  fmt::format("the angle of the {} from {} {}",
                              word_for(facing.axis, {"palm", "thumb side", "knuckles", "index finger"}),
                              word_for(facing.relation, {"facing", "the opposite of facing", "square to"}),
                              words_for(facing.toward)),
                  10);
}

StatedMeasure read_zone(Section& section, const FingerMask& /*masked*/) {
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
    StatedMeasure measure =
        stated(section, {zone, -1, 0, margin_m, 0, 0},
               fmt::format("the distance of the {} outside its zone {}", words_for(zone.joint),
                           word_for(zone.anchor, {"at the head", "at the body", "in the room"})),
               kGapScale, "min_mm", "margin_mm");
    // No one number moves a box.
    measure.on_key = measure.off_key = section.value().key();
    return measure;
}

StatedMeasure read_view(Section& section, const FingerMask& /*masked*/) {
    const ViewMeasure view{joint_in(section.find("joint"))};
    return within(section, view, fmt::format("the angle of the {} from the gaze", words_for(view.joint)), 10);
}

StatedMeasure read_speed(Section& section, const FingerMask& /*masked*/) {
    SpeedMeasure speed{joint_in(section.find("joint"))};
    std::string subject = "the speed of the " + words_for(speed.joint);
    if (const std::optional<Value> toward = section.find("toward")) {
        speed.toward = direction_in(*toward);
        subject.append(" ").append(words_for(*speed.toward));
    }
    return compared(section, speed, std::move(subject), kSpeedScale);
}

StatedMeasure read_flick(Section& section, const FingerMask& /*masked*/) {
    const FlickMeasure flick{direction_in(section.require("toward"))};
    return compared(section, flick, fmt::format("the wrist's flick {}", words_for(flick.toward)),
                    kTurnRateScale);
}

StatedMeasure read_template(Section& section, const FingerMask& masked) {
    TemplateMeasure likeness{read_bones(section.require("bones")), FingerMask().set()};
    if (const std::optional<Value> fingers = section.find("fingers")) {
        likeness.fingers = read_fingers(*fingers);
    }
    likeness.fingers = unmasked(likeness.fingers, masked);
    return within(section, likeness, "the hand's difference from the pose", 8);
}

}  // namespace

std::span<const MeasureKind> measure_kinds() {
    static constexpr std::array kKinds{MeasureKind{"curl", read_curl, {"fingers", "on_deg"}},
                                       MeasureKind{"closing", read_closing, {"fingers", "on_deg_per_s"}},
                                       MeasureKind{"spread", read_spread, {"fingers", "on_deg"}},
                                       MeasureKind{"distance", read_distance, {"from", "to", "on_mm"}},
                                       MeasureKind{"facing", read_facing, {"axis", "toward", "within_deg"}},
                                       MeasureKind{"zone", read_zone, {"min_mm", "max_mm"}},
                                       MeasureKind{"view", read_view, {"within_deg"}},
                                       MeasureKind{"speed", read_speed, {"on_mm_per_s"}},
                                       MeasureKind{"flick", read_flick, {"toward", "on_deg_per_s"}},
                                       MeasureKind{"template", read_template, {"bones", "within_deg"}}};
    return kKinds;
}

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
    std::transform(numbers.begin(), numbers.end(), bones.data(),
                   [](const Value& number) { return number.number({-1, 1}); });
    if (bones.colwise().norm().minCoeff() < 0.5F) {
        value.expected("each bone's three numbers to be a direction of length 1");
    }
    return bones.colwise().normalized();
}

void read_anchor(Section& section, Anchor& anchor) {
    section.choice("relative_to", anchor, {"head", "body", "room"});
}

}  // namespace barehand::settings
