#include "trace/recording/trace_input.h"

#include <algorithm>

#include "action/press_levels.h"
#include "action/profiles.h"

namespace barehand::recording {
namespace {

Device to_input(const trace::Device& recorded, Side side) {
    const std::string_view path = recorded.profile.empty() ? trace::kTouchProfile : recorded.profile;
    const auto profile_at = [](std::string_view full) {
        return full.starts_with(kProfilePrefix) ? find_profile(full.substr(kProfilePrefix.size())) : nullptr;
    };
    const Profile* profile = profile_at(path);
    PressLevels controls{};
    for (const trace::Inputs::Entry& entry : recorded.inputs.entries()) {
        // The recorder writes every profile's inputs under Touch's names, so those are the fallback.
        const ProfileInput* input = profile != nullptr ? profile->find(entry.path, side) : nullptr;
        input = input != nullptr ? input : profile_at(trace::kTouchProfile)->find(entry.path, side);
        if (input != nullptr && input->control < controls.size()) {
            controls[input->control] = max_magnitude(controls[input->control], entry.value);
        }
    }
    Device device{recorded.active, std::hash<std::string_view>{}(path),
                  profile != nullptr ? profile->kind : DeviceKind::kController, input_levels_of(controls)};
    device.position_tracked = recorded.position_tracked;
    if (recorded.grip && is_well_formed_pose({recorded.grip->orientation})) {
        device.has_orientation = true;
        device.has_position = is_well_formed_pose(*recorded.grip);
        device.grip = {recorded.grip->orientation,
                       device.has_position ? recorded.grip->position : Vec3::Zero()};
    }
    return device;
}

std::optional<Pose> normalized_if_valid(const std::optional<Pose>& pose) {
    return pose && is_well_formed_pose(*pose)
               ? std::optional(Pose{pose->orientation.normalized(), pose->position})
               : std::nullopt;
}

RawHand to_input(const trace::Hand& recorded, bool states_origin) {
    const JointOrigin origin = recorded.data_source == trace::DataSource::kController
                                   ? JointOrigin::kController
                                   : JointOrigin::kBareHand;
    return {recorded,
            recorded.active && states_origin ? origin : JointOrigin::kUnstated,
            recorded.orientation_only,
            recorded.system_gesture,
            recorded.menu_pressed,
            normalized_if_valid(recorded.aim)};
}

}  // namespace

TraceInput::TraceInput(const trace::Header& header)
    : states_origin_(std::ranges::count(header.runtime_quirks, trace::kWithoutDataSource) == 0) {}

bool TraceInput::fill(const trace::Frame& frame, RawFrame& raw) {
    room_ = frame.recentre.value_or(room_);
    const bool has_hands = frame.focused && frame.worn;
    raw.head = normalized_if_valid(frame.head);
    raw.eyes = normalized_if_valid(frame.eyes);
    raw.room = room_;
    raw.resumes = frame.resumed;
    raw.playback = {
        frame.t, {to_input(frame.hands[kLeft].device, kLeft), to_input(frame.hands[kRight].device, kRight)}};
    for (const Side side : kSides) {
        raw.hands[side] = has_hands ? to_input(frame.hands[side], states_origin_) : RawHand{};
    }
    return has_hands;
}

trace::Hand as_recorded(const RawHand& given) {
    trace::Hand hand{given.sample};
    hand.data_source = given.origin == JointOrigin::kController ? trace::DataSource::kController
                                                                : trace::DataSource::kUnobstructed;
    hand.aim = given.aim;
    hand.orientation_only = given.orientation_only;
    hand.system_gesture = given.system_gesture;
    hand.menu_pressed = given.menu_pressed;
    return hand;
}

}  // namespace barehand::recording
