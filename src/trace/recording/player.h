#pragma once

#include <mutex>

#include "trace/reader.h"
#include "trace/recording/trace_input.h"

namespace barehand::recording {

/// Names a trace to play.
inline constexpr const char* kPlayVariable = "BAREHAND_PLAY";

/// Stands in for the runtime's tracker, with one frame of a trace for each step, and logs what that presses.
class Player {
public:
    /// A trace that cannot be read is logged, and gives no hands from there on.
    explicit Player(const std::filesystem::path& trace_file);

    /// Fills in all but the frame's time. Returns false for a frame that was recorded without focus.
    bool next(RawFrame& raw);
    void log_presses(const Frame& frame);

private:
    std::optional<trace::Frame> read_frame();

    std::mutex mutex_;  // an instance's sessions share one player
    std::optional<trace::Reader> reader_;
    TraceInput input_;
    Time t_{0};
    std::size_t frames_played_ = 0;
    PerHand<std::array<bool, kTriggerTouch>> pressed_{};
};

}  // namespace barehand::recording
