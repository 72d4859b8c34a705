#include "layer/session/frame_clock.h"

#include <algorithm>
#include <utility>

namespace barehand::layer {
namespace {

/// Frames or syncs count as stopped after this long without one.
constexpr XrDuration kStallNs = 100'000'000;

/// Steps on the clock keep a least distance, however often the app calls.
XrTime if_due(XrTime now, XrTime last_step) {
    constexpr XrDuration kShortestStepNs = 2'000'000;
    return now - last_step >= kShortestStepNs ? now : 0;
}

}  // namespace

StepTimes FrameClock::times_for_sync(XrTime last_step) {
    const XrTime display_time = display_time_.load(std::memory_order_relaxed);
    const bool is_new_frame = std::exchange(display_time_at_sync_, display_time) != display_time;
    if (display_time > 0 && (is_new_frame || keeps_to_frames_)) {
        return {display_time};
    }
    const XrTime now = runtime_.now();
    if (display_time > 0 && now - display_time <= kStallNs) {
        return {display_time};
    }
    last_frameless_sync_ = now;
    return {display_time, if_due(now, last_step)};
}

StepTimes FrameClock::times_for_query(XrTime asked_time, XrTime last_step) const {
    const XrTime display_time = display_time_.load(std::memory_order_relaxed);
    const XrTime stalled_from = std::max(display_time, last_frameless_sync_) + kStallNs;
    if (asked_time <= stalled_from || (display_time > 0 && keeps_to_frames_)) {
        return {display_time};
    }
    // With neither frames nor a clock extension, the app's own time is the only one there is.
    const XrTime now = runtime_.enabled.clock || display_time > 0 ? runtime_.now() : asked_time;
    return {display_time, now > stalled_from ? if_due(now, last_step) : 0};
}

}  // namespace barehand::layer
