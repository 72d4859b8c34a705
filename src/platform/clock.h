#pragma once

#include <cstdint>
#include <ctime>

// The system clock that OpenXR runtimes convert to their own time, and the extension that does it.
namespace barehand::platform {

#ifdef _WIN32
using ClockReading = std::int64_t;  // laid out like a LARGE_INTEGER

inline constexpr const char* kClockExtension = "XR_KHR_win32_convert_performance_counter_time";
inline constexpr const char* kClockToRuntimeTime = "xrConvertWin32PerformanceCounterToTimeKHR";
inline constexpr const char* kRuntimeTimeToClock = "xrConvertTimeToWin32PerformanceCounterKHR";
#else
using ClockReading = timespec;

inline constexpr const char* kClockExtension = "XR_KHR_convert_timespec_time";
inline constexpr const char* kClockToRuntimeTime = "xrConvertTimespecTimeToTimeKHR";
inline constexpr const char* kRuntimeTimeToClock = "xrConvertTimeToTimespecTimeKHR";
#endif

ClockReading read_clock();

}  // namespace barehand::platform
