#include "settings/read.h"

namespace barehand::settings {
namespace {

constexpr std::size_t kMostHolds = 256;

void declare_handle(Section& section, const GestureNames& names, HandleParams& handle) {
    section.value("gesture", kGestureNameType, required("It takes hold when it starts near the handle."),
                  [&](const Value& name) { handle.gesture = names.resolve(name).gesture; });
    section.value("from_mm", kPlaceType, required("One end."),
                  [&](const Value& end) { handle.from_m = read_place_m(end); });
    section.value("to_mm", kPlaceType, required("The other end."),
                  [&](const Value& end) { handle.to_m = read_place_m(end); });
    section.choice(
        "relative_to", handle.owner, {"room", "body", "other_hand"},
        "What the ends are fixed to; `other_hand` is its grip pose, in which a barrel runs roughly "
        "along -y.");
    section.millimetres("catch_mm", handle.catch_m, {1, 2000}, "How near the hand must come.");
    section.milliseconds("catch_stretch_ms", handle.catch_stretch, {0, 2000},
                         "The hand's path this long before and after counts too.");
    section.flag("pin", handle.pins, "Keeps the controller on the held point.");
    section.value("axis", kScalarTargetType,
                  "Runs from its least value at `from_mm` to 1 at `to_mm`, and is 0 until first held.",
                  [&](const Value& axis) {
                      std::tie(handle.axis, handle.axis_least) = read_scalar_target(axis);
                      handle.slides = true;
                  });
    section.flag("slide", handle.slides,
                 {"The held point follows the hand along the segment.", "`true` with `axis`, else `false`"});
    section.flag("spring_back", handle.springs_back, "The axis returns to 0 when let go.");
    section.flag("two_handed", handle.aims_other_hand,
                 "On `other_hand`, aims that controller from the two hands' positions.");
    section.require(handle.axis == kNoControl || (handle.slides && handle.from_m != handle.to_m),
                    "a handle that drives an axis must slide, between two different ends");
    section.need({"spring_back"}, handle.axis != kNoControl, R"(an "axis")");
    section.need({"two_handed"}, handle.owner == HandleParams::Owner::kOtherHand,
                 R"("relative_to": "other_hand")");
}

void declare_held_pose(Section& section, const GestureNames& names, HeldPoseParams& pose) {
    section.value("gesture", kGestureNameType, required("The fingers are fixed while it is on."),
                  [&](const Value& name) { pose.gesture = names.resolve(name).gesture; });
    section.value("bones", kBonesType, {"The shape to show.", "the shape when the gesture began"},
                  [&](const Value& bones) { pose.bones = read_bones(bones); });
    section.value("free", kFingersType, "These go on moving.",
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
    if (entries.size() > kMostHolds) {
        table.reject(std::to_string(entries.size()) + " entries; the limit is " + std::to_string(kMostHolds));
    }
    return entries;
}

}  // namespace

void declare_holds(Section& root, const GestureNames& names, HandParams& hand) {
    root.value("handles", kHandlesType, "Segments to take hold of, by names of your choice.",
               [&](const Value& table) {
                   for (const auto& [name, value] : entries_of(table)) {
                       HandleParams& handle = hand.handles.emplace_back(HandleParams{name});
                       value.object([&](Section& section) { declare_handle(section, names, handle); });
                   }
               });
    root.value("held_poses", kHeldPosesType, "Fixed shapes for the fingers, by names of your choice.",
               [&](const Value& table) {
                   for (const auto& [name, value] : entries_of(table)) {
                       HeldPoseParams& pose = hand.held_poses.emplace_back();
                       value.object([&](Section& section) { declare_held_pose(section, names, pose); });
                   }
               });
}

}  // namespace barehand::settings
