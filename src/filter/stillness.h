#pragma once

namespace barehand {

// Each gives the share of the way to an estimate that the output moves. All lengths are squared.

/// Never quite stops, so slow movement does not stick and slip.
inline float soft_hold(float way, float radius) { return way / (way + radius + 1e-24F); }

/// Stops dead within the radius. Its drag fades with speed.
inline float dead_zone(float way, float radius) { return way > radius ? 1 - radius / way : 0; }

/// The dead zone that holds unsmoothed samples, in units of their variance.
inline constexpr float kRawNoiseReach = 7;

}  // namespace barehand
