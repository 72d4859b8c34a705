#pragma once

#include <limits>
#include <optional>
#include <string>

// The commands that learn from a recording. Each throws Failure or trace::Error.
namespace barehand::cli {

struct TrainingOptions {
    std::string trace;
    double from_s = -std::numeric_limits<double>::infinity();
    double to_s = std::numeric_limits<double>::infinity();
    std::string hand;  // "left", "right", or empty for either.
    std::optional<std::string> out;
    bool as_json = false;
};

/// The default tolerance of a taught pose. Nine in ten recorded poses match this closely between one person's
/// two hands, and a wider tolerance gains little.
inline constexpr double kDefaultWithinDeg = 30;

void teach(const std::string& name, double within_deg, const TrainingOptions& options);
void calibrate(const TrainingOptions& options);
/// Swaps the calibration with the previous one.
void undo_calibration(const TrainingOptions& options);

}  // namespace barehand::cli
