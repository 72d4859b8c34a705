#pragma once

#include <vector>

#include "core/intent/intent_params.h"

// Finds a person's attempts at each pinch, the fist and the trigger pull, in the intent stage's measurements.
namespace barehand::calibration {

struct IntentSample {
    double time_s = 0;
    std::array<float, kIntentCount> measures{};  // Decision::measure for each IntentId.
};

/// One closing of the fingers, in the unit of its measure.
struct Attempt {
    double from_s = 0;  // The start of the interval for which they were held closed.
    double to_s = 0;
    float open = 0;
    float closed = 0;
};

using Attempts = std::array<std::vector<Attempt>, kIntentCount>;

inline constexpr std::size_t kEnoughAttempts = 3;

/// The clear attempts of one hand: closings from rest that are held and resemble each other. Returns none for
/// a recording of ordinary play, where most movements are something else. `defaults` holds the thresholds
/// that Barehand ships with.
Attempts find_attempts(const std::vector<IntentSample>& series, const IntentParams& defaults);

/// The attempts in a series during which the person was asked for gesture `id` alone. One that is still held
/// at the end does not count yet.
std::vector<Attempt> find_prompted_attempts(const std::vector<IntentSample>& series, IntentId id,
                                            const IntentParams& defaults);

/// 1 if the measure rises as the fingers close, and -1 if it falls.
constexpr float closing_sign(IntentId id) { return is_pinch(id) ? -1 : 1; }

}  // namespace barehand::calibration
