#include "trace/recording/player.h"

#include <fmt/format.h>

#include <utility>

#include "platform/log.h"

namespace barehand::recording {
namespace {

using platform::LogLevel;

}  // namespace

Player::Player(const std::filesystem::path& trace_file) {
    try {
        input_ = TraceInput(reader_.emplace(trace_file).header());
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
    const std::lock_guard lock(mutex_);
    const trace::Frame frame = read_frame().value_or(trace::Frame{t_ + kFrameAfterTheEnd});
    ++frames_played_;
    t_ = frame.t;
    return input_.fill(frame, raw);
}

void Player::log_presses(const Frame& frame) {
    const std::lock_guard lock(mutex_);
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

}  // namespace barehand::recording
