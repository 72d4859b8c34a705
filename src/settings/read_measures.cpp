// Declares each measure's keys, and builds the text with which `watch` and `view` describe it.
#include <fmt/format.h>

#include <algorithm>

#include "settings/read.h"

namespace barehand::settings {
namespace {

constexpr Range kPositionRangeMm{-100'000, 100'000};
constexpr std::array<std::string_view, 9> kDirectionNames{"up",     "down", "forward", "backward",  "outward",
                                                          "inward", "head", "gaze",    "other_hand"};

/// The unit and range of a measure's thresholds. `sign` is 1 if the condition is true above its threshold,
/// and -1 if below.
struct Scale {
    std::string_view suffix;
    std::string_view unit;
    float to_si;
    Range range;
    float sign;
};

constexpr Scale kAngleScale{"deg", "°", from_degrees(1), {-360, 360}, 1};
constexpr Scale kTurnRateScale{"deg_per_s", "°/s", from_degrees(1), {-10'000, 10'000}, 1};
constexpr Scale kGapScale{"mm", " mm", from_mm(1), {-50, 3000}, -1};
constexpr Scale kSpeedScale{"mm_per_s", " mm/s", from_mm(1), {-20'000, 20'000}, 1};

/// Builds the result. Without an off threshold in the file, advice names the on key, which then sets both.
ParsedMeasure parsed_measure(Section& section, Comparison comparison, std::string subject, const Scale& scale,
                             std::string_view on_key, std::string_view off_key) {
    const auto full_key = [&](std::string_view key) { return key_below(section.key(), key); };
    return {std::move(comparison), std::move(subject), scale.unit,
            1 / scale.to_si,       full_key(on_key),   full_key(section.given(off_key) ? off_key : on_key)};
}

/// Declares on_*, off_*, rest_* and full_*.
ParsedMeasure declare_thresholds(Section& section, Measure measure, std::string subject, const Scale& scale) {
    const auto key = [&](std::string_view stem) { return fmt::format("{}_{}", stem, scale.suffix); };
    float on = 0;
    section.number(key("on"), on, scale.range, required("The condition becomes true at this value."));
    // Declares a threshold that must lie on one side of the on threshold. `toward_on` is 1 for the side where
    // the condition is true, and -1 for the side where it is false.
    const auto declare_threshold = [&](std::string_view stem, float threshold, float toward_on,
                                       const About& about) {
        section.number(key(stem), threshold, scale.range, about);
        if (const std::optional<Value> value = section.given(key(stem));
            value && toward_on * scale.sign * (threshold - on) < 0) {
            value->expected(fmt::format("at {} {} ({}); the thresholds are the wrong way round",
                                        toward_on * scale.sign > 0 ? "least" : "most", key("on"), on));
        }
        return threshold;
    };
    const float off = declare_threshold(
        "off", on, -1,
        {"The condition becomes false again at this value, which must not be beyond the on threshold.",
         "on"});
    const float rest =
        declare_threshold("rest", off, -1, {"The analog value starts to rise from 0 at this value.", "off"});
    const float full = declare_threshold("full", on, 1, {"The analog value reaches 1 at this value.", "on"});
    return parsed_measure(section,
                          {std::move(measure), scale.sign, on * scale.to_si, off * scale.to_si,
                           rest * scale.to_si, full * scale.to_si},
                          std::move(subject), scale, key("on"), key("off"));
}

/// The default hysteresis of an angle: how far off_deg lies beyond within_deg if the file does not give it.
struct Hysteresis {
    float deg;
    std::string_view words;
};

/// Declares within_deg and off_deg, for a measure that is an angle from a target.
ParsedMeasure declare_angle_thresholds(Section& section, Measure measure, std::string subject,
                                       Hysteresis hysteresis = {10, "10° wider"}) {
    float on_deg = 0;
    section.number("within_deg", on_deg, {0, 180}, required("The condition becomes true within this angle."));
    float off_deg = on_deg + hysteresis.deg;
    section.number("off_deg", off_deg, {0, 180},
                   {"The condition becomes false again beyond this angle.", hysteresis.words});
    if (const std::optional<Value> value = section.given("off_deg"); value && off_deg < on_deg) {
        value->expected(
            fmt::format("at least within_deg ({}); the thresholds are the wrong way round", on_deg));
    }
    return parsed_measure(
        section,
        {std::move(measure), -1, from_degrees(on_deg), from_degrees(off_deg), from_degrees(off_deg), 0},
        std::move(subject), kAngleScale, "within_deg", "off_deg");
}

/// Removes the masked fingers from a list, unless that would leave it empty.
FingerMask unmasked(const FingerMask& fingers, const FingerMask& masked) {
    return (fingers & ~masked).any() ? fingers & ~masked : fingers;
}

FingerMask declare_fingers(Section& section, const About& about, const FingerMask& masked) {
    FingerMask fingers = FingerMask().set();
    section.value("fingers", kFingersType, about, [&](const Value& value) { fingers = read_fingers(value); });
    return unmasked(fingers, masked);
}

constexpr NamedType kJointType{"joint", "a joint", [] { return Type::choice(kJointNames); }};

JointId declare_joint(Section& section, std::string_view key = "joint",
                      const About& about = {"The joint to measure.", "`palm`"}) {
    JointId joint = kPalm;
    section.value(key, kJointType, about,
                  [&](const Value& name) { joint = JointId{name.index_in(kJointNames)}; });
    return joint;
}

void declare_anchor(Section& section, Anchor& anchor) {
    section.choice("relative_to", anchor, {"head", "body", "room"},
                   "The frame of reference for the coordinates.");
}

Direction declare_point(Section& section) {
    Direction direction{Direction::Kind::kPoint};
    section.value("point_mm", kPlaceType, required("The point."),
                  [&](const Value& place) { direction.point_m = read_place_m(place); });
    declare_anchor(section, direction.anchor);
    return direction;
}

constexpr NamedType kDirectionType{
    "direction", "a direction",
    [] { return Type::any_of({Type::choice(kDirectionNames), Section::type_of(declare_point)}); }};

std::optional<Direction> declare_toward(Section& section, const About& about) {
    std::optional<Direction> direction;
    section.value("toward", kDirectionType, about, [&](const Value& value) {
        if (value.is_object()) {
            value.object([&](Section& point) { direction = declare_point(point); });
        } else {
            direction = Direction{static_cast<Direction::Kind>(value.index_in(kDirectionNames))};
        }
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

ParsedMeasure declare_curl(Section& section, const FingerMask& masked) {
    CurlMeasure curl{declare_fingers(section, required("The fingers to measure."), masked)};
    section.choice("part", curl.part, {"full", "base", "tip"},
                   "The whole finger, its knuckle, or its outer joints.");
    section.choice("of", curl.mean, {"each", "mean"},
                   "Whether each finger must pass the threshold, or only their mean.");
    std::string subject =
        fmt::format("the {}{}bend of {}", curl.mean && curl.fingers.count() > 1 ? "mean " : "",
                    word_for(curl.part, {"", "knuckle ", "outer "}), words_for(curl.fingers));
    section.value("beyond", kFingerType, "Counts only the bend in excess of this finger's.",
                  [&](const Value& name) {
                      const Finger finger{name.index_in(kFingerNames)};
                      curl.beyond = finger;
                      subject += " beyond " + words_for(FingerMask().set(finger));
                      // A masked finger is compared with itself, so that the measure is always zero.
                      curl.fingers = masked[finger] ? FingerMask().set(finger) : curl.fingers;
                  });
    return declare_thresholds(section, curl, std::move(subject), kAngleScale);
}

ParsedMeasure declare_closing(Section& section, const FingerMask& masked) {
    const ClosingMeasure closing{declare_fingers(section, required("The fingers to average."), masked)};
    return declare_thresholds(section, closing, "the closing speed of " + words_for(closing.fingers),
                              kTurnRateScale);
}

constexpr Names kFingersExceptLittle = Names(kFingerNames).first(kLittle);
constexpr NamedType kSpreadFingersType{"spread_fingers", "fingers, but not `little`",
                                       [] { return Type::one_or_more(Type::choice(kFingersExceptLittle)); }};

ParsedMeasure declare_spread(Section& section, const FingerMask& masked) {
    SpreadMeasure spread;
    section.value("fingers", kSpreadFingersType,
                  required("The fingers to measure, each of which must pass the threshold."),
                  [&](const Value& fingers) {
                      spread.fingers = unmasked(read_fingers(fingers, kFingersExceptLittle), masked);
                  });
    return declare_thresholds(section, spread, "the spread of " + words_for(spread.fingers), kAngleScale);
}

ParsedMeasure declare_distance(Section& section, const FingerMask& /*masked*/) {
    DistanceMeasure distance{declare_joint(section, "from", required("A joint of this hand.")),
                             declare_joint(section, "to", required("The other joint."))};
    section.choice("to_hand", distance.to_other_hand, {"same", "other"}, "Which hand the joint `to` is on.");
    return declare_thresholds(
        section, distance,
        fmt::format("the gap from {} to {}{}", words_for(distance.from),
                    distance.to_other_hand ? "the other hand's " : "", words_for(distance.to)),
        kGapScale);
}

ParsedMeasure declare_facing(Section& section, const FingerMask& /*masked*/) {
    FacingMeasure facing;
    section.choice("axis", facing.axis, {"palm", "thumb", "fingers", "index"},
                   required("The axis of the hand: `thumb` is its thumb side, `fingers` runs to the "
                            "knuckles, and `index` runs along that finger."));
    facing.toward = declare_toward(section, required("Where the axis should point.")).value_or(Direction{});
    section.choice("relation", facing.relation, {"aligned", "opposite", "perpendicular"},
                   "How the axis should lie relative to that direction.");
    return declare_angle_thresholds(
        section, facing,
        fmt::format("the angle of the {} from {} {}",
                    word_for(facing.axis, {"palm", "thumb side", "knuckles", "index finger"}),
                    word_for(facing.relation, {"facing", "the opposite of facing", "square to"}),
                    words_for(facing.toward)));
}

ParsedMeasure declare_zone(Section& section, const FingerMask& /*masked*/) {
    ZoneMeasure zone{declare_joint(section)};
    section.value("min_mm", kPlaceType, required("The box's minimum corner."),
                  [&](const Value& corner) { zone.box_m.min() = read_place_m(corner); });
    section.value("max_mm", kPlaceType, required("The box's maximum corner."), [&](const Value& corner) {
        zone.box_m.max() = read_place_m(corner);
        if (zone.box_m.isEmpty()) {
            corner.expected("each number to be at least that of min_mm");
        }
    });
    declare_anchor(section, zone.anchor);
    float margin_m = from_mm(30);
    section.millimetres("margin_mm", margin_m, {0, 1000},
                        "The condition becomes false again this far outside the box.");
    ParsedMeasure measure =
        parsed_measure(section, {zone, -1, 0, margin_m, 0, 0},
                       fmt::format("the distance of the {} outside its zone {}", words_for(zone.joint),
                                   word_for(zone.anchor, {"at the head", "at the body", "in the room"})),
                       kGapScale, "min_mm", "margin_mm");
    // A box has no single threshold, so advice names the whole zone.
    measure.on_key = measure.off_key = section.key();
    return measure;
}

ParsedMeasure declare_view(Section& section, const FingerMask& /*masked*/) {
    const ViewMeasure view{declare_joint(section)};
    return declare_angle_thresholds(section, view,
                                    fmt::format("the angle of the {} from the gaze", words_for(view.joint)));
}

ParsedMeasure declare_speed(Section& section, const FingerMask& /*masked*/) {
    const SpeedMeasure speed{declare_joint(section),
                             declare_toward(section, "Counts only movement in this direction.")};
    std::string subject = "the speed of the " + words_for(speed.joint);
    if (speed.toward) {
        subject.append(" ").append(words_for(*speed.toward));
    }
    return declare_thresholds(section, speed, std::move(subject), kSpeedScale);
}

ParsedMeasure declare_flick(Section& section, const FingerMask& /*masked*/) {
    const FlickMeasure flick{
        declare_toward(section, required("Which way the fingers swing.")).value_or(Direction{})};
    return declare_thresholds(section, flick, fmt::format("the wrist's flick {}", words_for(flick.toward)),
                              kTurnRateScale);
}

ParsedMeasure declare_template(Section& section, const FingerMask& masked) {
    TemplateMeasure match{BoneDirections::Zero(), {}};
    section.value("bones", kBonesType, required("The recorded shape."),
                  [&](const Value& bones) { match.bones = read_bones(bones); });
    match.fingers = declare_fingers(section, {"The fingers to compare.", "all"}, masked);
    return declare_angle_thresholds(section, match, "the hand's difference from the pose", {8, "8° wider"});
}

template <ParsedMeasure (*Declare)(Section&, const FingerMask&)>
constexpr MeasureKind measure(std::string_view key, const char* sentence) {
    return {
        {key, "a measure", [] { return Section::type_of([](Section& section) { Declare(section, {}); }); }},
        sentence,
        Declare};
}

constexpr std::array kMeasureKinds{
    measure<declare_curl>("curl", "The summed bend of fingers, 0° when straight."),
    measure<declare_closing>("closing", "The fingers' mean rate of curling, negative while they open."),
    measure<declare_spread>("spread", "Each finger's angle to the next."),
    measure<declare_distance>(
        "distance",
        "The skin-to-skin distance between two joints; the condition is true below the threshold."),
    measure<declare_facing>("facing", "The angle between an axis of the hand and a direction."),
    measure<declare_zone>("zone", "Whether a joint is in a box."),
    measure<declare_view>("view", "A joint's angle from the gaze."),
    measure<declare_speed>("speed", "A joint's speed."),
    measure<declare_flick>("flick", "How fast the wrist swings the fingers."),
    measure<declare_template>("template",
                              "The angle to a recorded shape, in the finger that matches worst.")};

constexpr Range kBoneComponent{-1, 1};
constexpr float kBoneNumbers = BoneDirections::SizeAtCompileTime;

}  // namespace

constexpr NamedType kFingerType{"finger", "a finger", [] { return Type::choice(kFingerNames); }};
constexpr NamedType kFingersType{"fingers", "fingers",
                                 [] { return Type::one_or_more(Type::of(kFingerType)); }};
constexpr NamedType kPlaceType{"place", "a place",
                               [] { return Type::list(Type::number(kPositionRangeMm), {3, 3}); }};
constexpr NamedType kBonesType{
    "bones", "45 numbers",
    [] { return Type::list(Type::number(kBoneComponent), {kBoneNumbers, kBoneNumbers}); }};

std::span<const MeasureKind> measure_kinds() { return kMeasureKinds; }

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
                   [](const Value& number) { return number.number(kBoneComponent); });
    if (bones.colwise().norm().minCoeff() < 0.5F) {
        value.expected("each bone's three numbers to be a direction of length 1");
    }
    return bones.colwise().normalized();
}

Vec3 read_place_m(const Value& value) { return from_mm(1) * value.triple(kPositionRangeMm); }

}  // namespace barehand::settings
