#include "trace/recording/trace_input.h"

#include <algorithm>

#include "action/input_groups.h"
#include "action/profiles.h"

namespace barehand::recording {
namespace {

Device played(const trace::Device& given, Side side) {
    const std::string_view path = given.profile.empty() ? trace::kTouchProfile : given.profile;
    const auto profile_at = [](std::string_view full) {
        return full.starts_with(kProfilePrefix) ? find_profile(full.substr(kProfilePrefix.size())) : nullptr;
    };
    const Profile* profile = profile_at(path);
    PressLevels controls{};
    for (const trace::Inputs::Entry& entry : given.inputs.entries()) {
        // A recording names every profile's inputs as Touch does.
        const ProfileInput* input = profile != nullptr ? profile->find(entry.path, side) : nullptr;
        input = input != nullptr ? input : profile_at(trace::kTouchProfile)->find(entry.path, side);
        if (input != nullptr && input->control < controls.size()) {
            controls[input->control] = stronger(controls[input->control], entry.value);
        }
    }
    Device device{given.active, std::hash<std::string_view>{}(path),
                  profile != nullptr ? profile->kind : DeviceKind::kController, grouped(controls)};
    device.position_tracked = given.position_tracked;
    if (given.grip && is_sound({given.grip->orientation})) {
        device.has_orientation = true;
        device.has_position = is_sound(*given.grip);
        device.grip = {given.grip->orientation, device.has_position ? given.grip->position : Vec3::Zero()};
    }
    return device;
}

std::optional<Pose> if_sound(const std::optional<Pose>& pose) {
    return pose && is_sound(*pose) ? std::optional(Pose{pose->orientation.normalized(), pose->position})
                                   : std::nullopt;
}

RawHand played(const trace::Hand& given, bool states_origin) {
    const JointOrigin origin = given.data_source == trace::DataSource::kController ? JointOrigin::kController
                                                                                   : JointOrigin::kBareHand;
    return {given,
            given.active && states_origin ? origin : JointOrigin::kUnstated,
            given.orientation_only,
            given.system_gesture,
            given.menu_pressed,
            if_sound(given.aim)};
}

}  // namespace

TraceInput::TraceInput(const trace::Header& header)
    : states_origin_(std::ranges::count(header.runtime_habits, trace::kWithoutDataSource) == 0) {}

bool TraceInput::fill(const trace::Frame& frame, RawFrame& raw) {
    room_ = frame.recentre.value_or(room_);
    const bool has_hands = frame.focused && frame.worn;
    raw.head = if_sound(frame.head);
    raw.eyes = if_sound(frame.eyes);
    raw.room = room_;
    raw.playback = {frame.t,
                    {played(frame.hands[kLeft].device, kLeft), played(frame.hands[kRight].device, kRight)}};
    for (const Side side : kSides) {
        raw.hands[side] = has_hands ? played(frame.hands[side], states_origin_) : RawHand{};
    }
    return has_hands;
}

}  // namespace barehand::recording
