// Declares the settings for the controller's grip pose, aim pose and throws.
#include "settings/read.h"

namespace barehand::settings {
namespace {

constexpr Range kOffsetMm{-2000, 2000};
constexpr Range kTurnDeg{-180, 180};

constexpr NamedType kOffsetType{"offset", "`[x, y, z]`",
                                [] { return Type::list(Type::number(kOffsetMm), {3, 3}); }};
constexpr NamedType kTurnType{"turn", "`[x, y, z]`",
                              [] { return Type::list(Type::number(kTurnDeg), {3, 3}); }};

void declare_turn(Section& section, const char* sentence, Quat& orientation) {
    section.value("turn_deg", kTurnType, {sentence, "zeros"}, [&](const Value& turn) {
        const Vec3 angles = from_degrees(1) * turn.triple(kTurnDeg);
        orientation = Eigen::AngleAxisf(angles.y(), Vec3::UnitY()) *
                      Eigen::AngleAxisf(angles.x(), Vec3::UnitX()) *
                      Eigen::AngleAxisf(angles.z(), Vec3::UnitZ());
    });
}

void declare_offset(Section& section, Pose& offset) {
    section.value("offset_mm", kOffsetType, {"A shift along the pose's own axes.", "zeros"},
                  [&](const Value& shift) { offset.position = from_mm(1) * shift.triple(kOffsetMm); });
    declare_turn(section, "Pitch, yaw and roll; yaw applies first, and roll last.", offset.orientation);
}

PointerAxis declare_pointer_axis(Section& section) {
    PointerAxis axis;
    std::vector<const Profile*> profiles;
    declare_profiles(section, {"The controllers that this entry is for.", "all"}, profiles);
    for (const Profile* profile : profiles) {
        axis.profiles.push_back(profile->name);
    }
    Quat turn = Quat::Identity();
    declare_turn(section, "The rotation from the grip's -z axis to the direction in which the app points.",
                 turn);
    axis.direction = forward_of(turn);
    return axis;
}

constexpr NamedType kPointerAxisType{"pointer_axis", "",
                                     [] { return Section::type_of(declare_pointer_axis); }};
constexpr NamedType kPointerType{"pointer", "an object, or a list of them",
                                 [] { return Type::one_or_more(Type::of(kPointerAxisType)); }};

void declare_grip(Section& section, GripParams& grip) {
    section.choice(
        "source", grip.source,
        {{"palm", "At the palm."},
         {"arm_model",
          "Placed by an arm model, from the wrist's orientation alone; a `shoulder` aim follows it."},
         {"aim", "On the ray."},
         {"pointer", "At the palm, and pointed along the ray until the hand grips."}},
        "Where the grip pose is.");
    declare_offset(section, grip.offset);
    section.value(
        "pointer", kPointerType,
        {"The direction in which the app points, for the source `pointer`; the first entry that matches the "
         "profile applies.",
         "the grip's -z"},
        [&](const Value& axes) {
            for (const Value& axis : axes.one_or_more()) {
                axis.object([&](Section& entry) { grip.pointer.push_back(declare_pointer_axis(entry)); });
            }
        });
    section.hint_unless({"pointer"}, grip.source == GripParams::Source::kPointer,
                        R"("source": "pointer", which OpenVR games have)");
}

void declare_aim(Section& section, AimParams& aim, AimHoldParams& hold) {
    section.choice("source", aim.source,
                   {{"shoulder", "From the shoulder through the index knuckle."},
                    {"runtime", "The runtime's own ray, or the shoulder's if it has none."},
                    {"finger", "Along a fingertip."},
                    {"head", "From the head through the index knuckle."},
                    {"wrist", "Along the hand."},
                    {"arm_model", "Along the hand, from the modelled arm."},
                    {"gaze", "Along the eyes or the head; the hand pinches anywhere, and drags."}},
                   "Where the ray comes from.");
    section.value("finger", kFingerType, {"The finger for the source `finger`.", "`index`"},
                  [&](const Value& finger) { aim.finger = Finger{finger.index_in(kFingerNames)}; });
    declare_offset(section, aim.offset);
    section.flag("roll", aim.rolls,
                 "`true` always rolls the ray with the wrist, upright when the palm faces inward; `false` "
                 "rolls it only during a press, starting from upright.");
    section.flag("hold", hold.enabled, "Holds the ray and the grip still during a click.");
    section.degrees("drag_deg", hold.drag_rad, {0, 90},
                    "A click becomes a drag when the hand turns the ray by this angle.");
    section.millimetres("drag_mm", hold.drag_m, {0, 1000},
                        "A click becomes a drag when the hand moves this far.");
    section.milliseconds(
        "click_ms", hold.click, {0, 60'000},
        "After a press has lasted this long, a tenth of `drag_deg` or `drag_mm` starts a drag.");
    section.hint_unless({"finger"}, aim.source == AimParams::Source::kFinger, R"("source": "finger")");
    section.hint_unless({"drag_deg", "drag_mm", "click_ms"}, hold.enabled, R"("hold": true)");
}

void declare_throw(Section& section, ThrowParams& throwing) {
    section.enabled_flag(throwing.enabled, "Corrects the velocity with which a throw leaves the hand.");
    section.millimetres("min_speed_mm_per_s", throwing.min_speed_m_per_s, {100, 20'000},
                        "A release below this speed is a drop, not a throw.");
    section.milliseconds("follow_through_ms", throwing.follow_through, {0, 300},
                         "How long the controller keeps moving before it releases the object.");
    section.number("gaze_share", throwing.gaze_weight, {0, 1},
                   "How strongly a throw is steered toward the gaze if tracking was lost mid-swing.");
}

}  // namespace

void declare_poses(Section& root, ControllerParams& controller) {
    root.object("grip", "The controller's grip pose.",
                [&](Section& section) { declare_grip(section, controller.grip); });
    root.object("aim", "The controller's ray.",
                [&](Section& section) { declare_aim(section, controller.aim, controller.aim_hold); });
    root.object("throw", "Throw assist.",
                [&](Section& section) { declare_throw(section, controller.throwing); });
}

}  // namespace barehand::settings
