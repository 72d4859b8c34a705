#pragma once

#include <limits>
#include <optional>
#include <string>

// The commands that learn from a recording. Each throws Failure or trace::Error.
namespace barehand::cli {

struct LessonOptions {
    std::string trace;
    double from_s = -std::numeric_limits<double>::infinity();
    double to_s = std::numeric_limits<double>::infinity();
    std::string hand;  // "left", "right", or empty for either
    std::optional<std::string> out;
    bool as_json = false;
};

/// Between one person's two hands, nine in ten recorded poses agree this well, and more slack gains little.
inline constexpr double kUsualWithinDeg = 30;

void teach(const std::string& name, double within_deg, const LessonOptions& options);
void calibrate(const LessonOptions& options);
/// Exchanges the calibration with the one before it.
void undo_calibration(const LessonOptions& options);

}  // namespace barehand::cli
