#include "monitor/trace_input.h"

#include <algorithm>

#include "action/profiles.h"

namespace barehand::monitor {
namespace {

Device played(const trace::Device& given) {
    constexpr float kPressedAbove = 0.3F;
    const std::string_view path = given.profile;
    const Profile* profile =
        path.starts_with(kProfilePrefix) ? find_profile(path.substr(kProfilePrefix.size())) : nullptr;
    const auto& inputs = given.inputs.entries();
    Device device{given.active, profile != nullptr && profile->may_be_a_hand,
                  std::any_of(inputs.begin(), inputs.end(), [](const trace::Inputs::Entry& input) {
                      return std::abs(input.value) > kPressedAbove && !input.path.ends_with("/touch");
                  })};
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
    raw.room = room_;
    raw.playback = {frame.t, {played(frame.hands[kLeft].device), played(frame.hands[kRight].device)}};
    for (const Side side : kSides) {
        raw.hands[side] = has_hands ? played(frame.hands[side], states_origin_) : RawHand{};
    }
    return has_hands;
}

}  // namespace barehand::monitor
