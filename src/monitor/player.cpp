#include "monitor/player.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "action/profiles.h"
#include "platform/log.h"

namespace barehand::monitor {
namespace {

using platform::LogLevel;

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

Player::Player(const std::filesystem::path& trace_file) {
    try {
        const auto& habits = reader_.emplace(trace_file).header().runtime_habits;
        states_origin_ = std::count(habits.begin(), habits.end(), trace::kWithoutDataSource) == 0;
        platform::log(LogLevel::kInfo, "playing " + trace_file.string());
    } catch (const trace::Error& failure) {
        platform::log(LogLevel::kError, failure.what());
    }
}

std::optional<trace::Frame> Player::read_frame() {
    try {
        if (auto frame = reader_ ? reader_->next() : std::nullopt) {
            return frame;
        }
        if (reader_) {
            platform::log(LogLevel::kInfo,
                          fmt::format("play: the trace ended after {} frames", frames_played_));
        }
    } catch (const trace::Error& failure) {
        platform::log(LogLevel::kError, failure.what());
    }
    reader_.reset();
    return std::nullopt;
}

bool Player::next(RawFrame& raw) {
    // Time goes on after the end, so that the hands time out and let go.
    constexpr std::chrono::milliseconds kFrameAfterTheEnd(11);
    const trace::Frame frame = read_frame().value_or(trace::Frame{t_ + kFrameAfterTheEnd});
    ++frames_played_;
    t_ = frame.t;
    room_ = frame.recentre.value_or(room_);
    const bool has_hands = frame.focused && frame.worn;
    raw.head = if_sound(frame.head);
    raw.room = room_;
    raw.playback = {t_, {played(frame.hands[kLeft].device), played(frame.hands[kRight].device)}};
    for (const Side side : kSides) {
        raw.hands[side] = has_hands ? played(frame.hands[side], states_origin_) : RawHand{};
    }
    return has_hands;
}

void Player::log_presses(const Frame& frame) {
    for (const Side side : kSides) {
        for (std::size_t control = 0; control < pressed_[side].size(); ++control) {
            const bool pressed = std::abs(frame.controllers[side].channels[control]) >= 0.5F;
            if (std::exchange(pressed_[side][control], pressed) != pressed) {
                platform::log(
                    LogLevel::kInfo,
                    fmt::format("play: {} {} {} at frame {}, {:.3f} s", name_of(side), kControlNames[control],
                                pressed ? "pressed" : "released", frames_played_, trace::to_seconds(t_)));
            }
        }
    }
}

}  // namespace barehand::monitor
