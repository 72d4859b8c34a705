#include "settings/read.h"

namespace barehand::settings {
namespace {

constexpr std::size_t kMostHolds = 256;

void read_handle(Section& section, const GestureNames& names, HandleParams& handle) {
    constexpr Range kEndMm{-100'000, 100'000};
    handle.gesture = names.resolve(section.require("gesture")).gesture;
    section.choice("relative_to", handle.owner, {"room", "body", "other_hand"});
    handle.from_m = from_mm(1) * section.require("from_mm").triple(kEndMm);
    handle.to_m = from_mm(1) * section.require("to_mm").triple(kEndMm);
    section.millimetres("catch_mm", handle.catch_m, {1, 2000});
    section.milliseconds("catch_stretch_ms", handle.catch_stretch, {0, 2000});
    section.flag("pin", handle.pins);
    section.flag("two_handed", handle.aims_other_hand);
    section.flag("spring_back", handle.springs_back);
    if (const std::optional<Value> axis = section.find("axis")) {
        std::tie(handle.axis, handle.axis_least) = read_scalar_target(*axis);
        handle.slides = true;
    }
    section.flag("slide", handle.slides);
    if (handle.axis != kNoControl && (!handle.slides || handle.from_m == handle.to_m)) {
        section.value().reject("a handle that drives an axis must slide, between two different ends");
    }
}

void read_held_pose(Section& section, const GestureNames& names, HeldPoseParams& pose) {
    pose.gesture = names.resolve(section.require("gesture")).gesture;
    if (const std::optional<Value> bones = section.find("bones")) {
        pose.bones = read_bones(*bones);
    }
    if (const std::optional<Value> fingers = section.find("free")) {
        pose.free_fingers = read_fingers(*fingers);
    }
}

std::vector<std::pair<std::string, Value>> named_entries(Section& root, std::string_view key) {
    const std::optional<Value> table = root.find(key);
    auto entries = table ? table->entries() : std::vector<std::pair<std::string, Value>>();
    if (entries.size() > kMostHolds) {
        table->reject(std::to_string(entries.size()) + " entries; the limit is " +
                      std::to_string(kMostHolds));
    }
    return entries;
}

}  // namespace

void read_holds(Section& root, const GestureNames& names, HandParams& hand) {
    for (const auto& [name, value] : named_entries(root, "handles")) {
        HandleParams& handle = hand.handles.emplace_back(HandleParams{name});
        value.object([&](Section& section) { read_handle(section, names, handle); });
    }
    for (const auto& [name, value] : named_entries(root, "held_poses")) {
        value.object(
            [&](Section& section) { read_held_pose(section, names, hand.held_poses.emplace_back()); });
    }
}

}  // namespace barehand::settings
