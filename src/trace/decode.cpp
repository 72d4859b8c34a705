#include "trace/decode.h"

#include <fmt/format.h>

#include "trace/field.h"

namespace barehand::trace {
namespace {

using nlohmann::json;

// This leaves room for a runtime to add its epoch without overflow.
constexpr std::uint64_t kLatestTimeNs = 4'000'000'000'000'000'000;
constexpr std::size_t kMaxInputs = 64;

Pose leading_pose(const Field& list) {
    std::array<float, 7> n{};
    for (std::size_t index = 0; index < n.size(); ++index) {
        n[index] = list.element(index).number();
    }
    return {Quat(n[6], n[3], n[4], n[5]), Vec3(n[0], n[1], n[2])};
}

std::optional<Pose> pose_from(const Field& field) {
    if (!field) {
        return std::nullopt;
    }
    field.expect_list(7, "a pose of 7 numbers");
    return leading_pose(field);
}

void read_joints(const Field& field, Joints& joints) {
    field.expect_list(kJointCount, "the 26 joints of an active hand");
    for (std::size_t index = 0; index < kJointCount; ++index) {
        const Field joint = field.element(index);
        joint.expect_list(8, "8 numbers, a pose and a radius");
        joints[index] = {leading_pose(joint), joint.element(7).number()};
    }
}

void read_device(const Field& field, Device& device) {
    device.active = field["active"].flag(true);
    const Field profile = field["profile"];
    device.profile = profile.text();
    profile.expect(!profile || device.profile.starts_with("/interaction_profiles/"),
                   "a path that starts with /interaction_profiles/");
    device.grip = pose_from(field["grip"]);
    device.aim = pose_from(field["aim"]);
    device.position_tracked = field["position_tracked"].flag(true);
    if (const Field inputs = field["inputs"]) {
        inputs.expect(inputs->is_object() && inputs->size() <= kMaxInputs, "an object of at most 64 inputs");
        for (const auto& [path, value] : inputs->items()) {
            const Field input = inputs[path];
            device.inputs.set(path, value.is_boolean() ? (input.flag(false) ? 1.0F : 0.0F) : input.number());
        }
    }
}

void read_hand(const Field& field, Hand& hand) {
    const Field joints = field["joints"];
    hand.active = field["active"].flag(static_cast<bool>(joints));
    hand.tracked = field["tracked"].flag(true) && hand.active;
    if (hand.active) {
        read_joints(joints, hand.joints);
    }
    if (const Field source = field["data_source"]) {
        const std::string name = source.text();
        source.expect(name == "unobstructed" || name == "controller", R"("unobstructed" or "controller")");
        hand.data_source = name == "controller" ? DataSource::kController : DataSource::kUnobstructed;
    }
    hand.aim = pose_from(field["aim"]);
    hand.orientation_only = field["orientation_only"].flag(false);
    hand.system_gesture = field["system_gesture"].flag(false);
    hand.menu_pressed = field["menu_pressed"].flag(false);
    hand.label = field["label"].text();
    if (const Field device = field["device"]) {
        read_device(device, hand.device);
    }
}

}  // namespace

Header header_from(const json& line) {
    const Field root(line);
    const Field format = root["format"];
    format.expect(format && format->is_string() && format.text() == kFormatName,
                  R"("hand-trace" on a trace's first line)");
    const Field version = root["version"];
    version.expect(version && version->is_number_unsigned() && version->get<std::uint64_t>() > 0,
                   "a whole number from 1");
    if (version->get<std::uint64_t>() > kFormatVersion) {
        throw FieldError(fmt::format(
            "\"version\": this trace is of version {}, and Barehand {} reads up to {}; update Barehand",
            version->get<std::uint64_t>(), BAREHAND_VERSION, kFormatVersion));
    }
    Header header;
    header.simulated = root["simulated"].flag(false);
    if (const Field quirks = root["runtime_habits"]) {
        quirks.expect(quirks->is_array(), "a list of names");
        for (std::size_t index = 0; index < quirks->size(); ++index) {
            header.runtime_quirks.push_back(quirks.element(index).text());
        }
    }
    for (const auto& [key, value] : line.items()) {
        if (value.is_string() && key != "format") {
            header.notes[key] = value.get<std::string>();
        }
    }
    return header;
}

Frame frame_from(const json& line) {
    const Field root(line);
    const Field t = root["t"];
    t.expect(t && t->is_number_unsigned() && t->get<std::uint64_t>() <= kLatestTimeNs,
             "a whole number of nanoseconds, from 0 to 4e18");
    Frame frame;
    frame.t = Time(t->get<std::int64_t>());
    frame.head = pose_from(root["head"]);
    frame.eyes = pose_from(root["eyes"]);
    frame.focused = root["focused"].flag(true);
    frame.worn = root["worn"].flag(true);
    frame.resumed = root["resumed"].flag(false);
    const Field recentre = root["recentre"];
    frame.recentre = pose_from(recentre);
    recentre.expect(!frame.recentre || is_well_formed_pose(*frame.recentre),
                    "a finite pose with a unit quaternion");
    if (const Field dropped = root["dropped"]) {
        dropped.expect(dropped->is_number_unsigned(), "a whole number of frames");
        frame.dropped_before = dropped->get<std::size_t>();
    }
    for (const Side side : kSides) {
        if (const Field hand = root[name_of(side)]) {
            read_hand(hand, frame.hands[side]);
        }
    }
    return frame;
}

}  // namespace barehand::trace
