#pragma once

#include <ctime>

// The system clock that OpenXR runtimes convert to their own time, and the extension that does it.
namespace barehand::platform {

using ClockReading = timespec;

inline constexpr const char* kClockExtension = "XR_KHR_convert_timespec_time";
inline constexpr const char* kClockToRuntimeTime = "xrConvertTimespecTimeToTimeKHR";
inline constexpr const char* kRuntimeTimeToClock = "xrConvertTimeToTimespecTimeKHR";

inline ClockReading read_clock() {
    ClockReading reading{};
    clock_gettime(CLOCK_MONOTONIC, &reading);
    return reading;
}

}  // namespace barehand::platform
