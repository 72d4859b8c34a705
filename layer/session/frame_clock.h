#pragma once

#include <atomic>

#include "layer/runtime/runtime.h"

namespace barehand::layer {

/// The times for which the pipeline may have to step, in order. Either may be 0, or no later than the last
/// step.
struct StepTimes {
    XrTime display_time = 0;  // of the app's latest frame
    XrTime present = 0;       // set only while the app shows no frames
};

/// Decides when the pipeline steps. Normally that is once for each predicted display time. An app that shows
/// no frames, as while it loads, steps on the runtime's clock: at its syncs or, if those stop too, at its
/// queries.
class FrameClock {
public:
    /// With `keeps_to_frames`, an app that has shown a frame never steps on the clock, however slow it gets.
    FrameClock(const Runtime& runtime, bool keeps_to_frames)
        : runtime_(runtime), keeps_to_frames_(keeps_to_frames) {}

    /// Any thread may call this. The other functions need the session's input lock.
    void set_display_time(XrTime time) { display_time_.store(time, std::memory_order_relaxed); }

    StepTimes times_for_sync(XrTime last_step);
    [[nodiscard]] StepTimes times_for_query(XrTime asked_time, XrTime last_step) const;

private:
    const Runtime& runtime_;
    bool keeps_to_frames_;
    std::atomic<XrTime> display_time_ = 0;
    XrTime display_time_at_sync_ = 0;
    XrTime last_frameless_sync_ = 0;
};

}  // namespace barehand::layer
