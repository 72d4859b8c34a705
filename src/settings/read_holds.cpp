#include "settings/read.h"

namespace barehand::settings {
namespace {

constexpr std::size_t kMaxHolds = 256;

void declare_handle(Section& section, const GestureNames& names, HandleParams& handle) {
    section.value("gesture", kGestureNameType,
                  required("The gesture that grabs the handle when it starts near it."),
                  [&](const Value& name) { handle.gesture = names.resolve(name).gesture; });
    section.value("from_mm", kPlaceType, required("One end of the handle."),
                  [&](const Value& end) { handle.from_m = read_place_m(end); });
    section.value("to_mm", kPlaceType, required("The other end of the handle."),
                  [&](const Value& end) { handle.to_m = read_place_m(end); });
    section.choice("relative_to", handle.owner, {"room", "body", "other_hand"},
                   "What the ends are fixed to; `other_hand` is that hand's grip pose, in which a barrel "
                   "runs roughly along -y.");
    section.millimetres("catch_mm", handle.grab_radius_m, {1, 2000},
                        "How near the hand must come to grab the handle.");
    section.milliseconds(
        "catch_stretch_ms", handle.grab_path_time, {0, 2000},
        "Extends the hand's path by this much time in both directions, so that a fast grab does not miss.");
    section.flag("pin", handle.pins, "Keeps the controller on the held point.");
    section.value("axis", kScalarTargetType,
                  "An input that runs from its minimum at `from_mm` to 1 at `to_mm`, and is 0 until the "
                  "handle is first held.",
                  [&](const Value& axis) {
                      std::tie(handle.axis, handle.axis_min) = read_scalar_target(axis);
                      handle.slides = true;
                  });
    section.flag("slide", handle.slides,
                 {"The held point follows the hand along the handle.", "`true` with `axis`, else `false`"});
    section.flag("spring_back", handle.springs_back, "The axis returns to 0 when the handle is released.");
    section.flag("two_handed", handle.aims_other_hand,
                 "With `other_hand`, aims that hand's controller from the positions of both hands.");
    section.require(handle.axis == kNoControl || (handle.slides && handle.from_m != handle.to_m),
                    "a handle that drives an axis must slide, between two different ends");
    section.hint_unless({"spring_back"}, handle.axis != kNoControl, R"(an "axis")");
    section.hint_unless({"two_handed"}, handle.owner == HandleParams::Owner::kOtherHand,
                        R"("relative_to": "other_hand")");
}

void declare_held_pose(Section& section, const GestureNames& names, HeldPoseParams& pose) {
    section.value("gesture", kGestureNameType, required("The fingers are frozen while this gesture is on."),
                  [&](const Value& name) { pose.gesture = names.resolve(name).gesture; });
    section.value("bones", kBonesType, {"The shape to show.", "the shape when the gesture began"},
                  [&](const Value& bones) { pose.bones = read_bones(bones); });
    section.value("free", kFingersType, "The fingers that keep moving.",
                  [&](const Value& fingers) { pose.free_fingers = read_fingers(fingers); });
}

template <typename Params, void (*Declare)(Section&, const GestureNames&, Params&)>
Type table_type() {
    Params params;
    return Type::map(Section::type_of([&](Section& section) { Declare(section, {}, params); }));
}

constexpr NamedType kHandlesType{"handles", "", table_type<HandleParams, declare_handle>};
constexpr NamedType kHeldPosesType{"held_poses", "", table_type<HeldPoseParams, declare_held_pose>};

std::vector<std::pair<std::string, Value>> entries_of(const Value& table) {
    auto entries = table.entries();
    if (entries.size() > kMaxHolds) {
        table.reject(std::to_string(entries.size()) + " entries; the limit is " + std::to_string(kMaxHolds));
    }
    return entries;
}

}  // namespace

void declare_holds(Section& root, const GestureNames& names, HandParams& hand) {
    root.value("handles", kHandlesType, "Line segments that the hand can grab, under names that you choose.",
               [&](const Value& table) {
                   for (const auto& [name, value] : entries_of(table)) {
                       HandleParams& handle = hand.handles.emplace_back(HandleParams{name});
                       value.object([&](Section& section) { declare_handle(section, names, handle); });
                   }
               });
    root.value("held_poses", kHeldPosesType, "Fixed shapes for the fingers, under names that you choose.",
               [&](const Value& table) {
                   for (const auto& [name, value] : entries_of(table)) {
                       HeldPoseParams& pose = hand.held_poses.emplace_back();
                       value.object([&](Section& section) { declare_held_pose(section, names, pose); });
                   }
               });
}

}  // namespace barehand::settings
