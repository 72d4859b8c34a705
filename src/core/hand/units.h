#pragma once

#include <chrono>
#include <numbers>

// Inside Barehand lengths are metres and angles are radians; files and messages use millimetres and degrees.
namespace barehand {

/// A point in time on the runtime's clock, or in a trace.
using Time = std::chrono::nanoseconds;
using Seconds = std::chrono::duration<float>;

/// Long enough ago that any delay has run out, and not so long that differences overflow.
inline constexpr Time kLongAgo = -std::chrono::hours(1'000'000);

constexpr Time as_time(Seconds span) { return std::chrono::duration_cast<Time>(span); }

inline constexpr float kPi = std::numbers::pi_v<float>;

constexpr float from_degrees(float degrees) { return degrees * (kPi / 180); }
constexpr float to_degrees(float radians) { return radians * (180 / kPi); }
constexpr float from_mm(float millimetres) { return millimetres / 1000; }
constexpr float to_mm(float metres) { return metres * 1000; }
constexpr Seconds from_ms(float milliseconds) { return Seconds(milliseconds / 1000); }

}  // namespace barehand
