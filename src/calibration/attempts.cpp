#include "calibration/attempts.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace barehand::calibration {
namespace {

/// The limits by which a closing of the fingers is recognised, in the unit of its measure (metres or
/// radians).
struct ClosingLimits {
    float min_travel;  // A smaller movement is not a closing.
    float loosest;     // A closing must get past this value.
    float tolerance;   // Attempts at one gesture end within this of each other.
};

constexpr ClosingLimits kPinchLimits{from_mm(12), from_mm(35), from_mm(8)};
constexpr ClosingLimits kCurlLimits{from_degrees(28), from_degrees(70), from_degrees(35)};

const ClosingLimits& limits_of(IntentId id) { return is_pinch(id) ? kPinchLimits : kCurlLimits; }

/// A candidate attempt, with all of the hand's measures before it and while it was held.
struct Closing : Attempt {
    IntentSample before;
    IntentSample held;
};

float median_of(std::vector<float> values) {
    const auto middle = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
    std::nth_element(values.begin(), middle, values.end());
    return *middle;
}

IntentSample median_of(std::span<const IntentSample> samples) {
    IntentSample median{samples[samples.size() / 2].time_s};
    for (std::size_t id = 0; id < kIntentCount; ++id) {
        std::vector<float> values(samples.size());
        std::transform(samples.begin(), samples.end(), values.begin(),
                       [&](const IntentSample& sample) { return sample.measures[id]; });
        median.measures[id] = median_of(std::move(values));
    }
    return median;
}

/// Measures the closing in `samples`, which start at the most open sample and are most closed at `peak`.
Closing closing_in(std::span<const IntentSample> samples, std::size_t peak, IntentId id) {
    const auto level = [&](std::size_t index) { return closing_sign(id) * samples[index].measures[id]; };
    const float held_from = level(peak) - std::min(0.25F * (level(peak) - level(0)), limits_of(id).tolerance);
    std::size_t first = peak;
    std::size_t last = peak;
    while (first > 0 && level(first - 1) >= held_from) {
        --first;
    }
    while (last + 1 < samples.size() && level(last + 1) >= held_from) {
        ++last;
    }
    // The open level is the median over the first half of the preceding second, because the hand may rest
    // short of its most open.
    std::size_t rest = 0;
    while (samples[rest + 1].time_s < samples[first].time_s - 1) {
        ++rest;
    }
    const IntentSample before =
        median_of(samples.subspan(rest, std::max<std::size_t>((first - rest) / 2, 1)));
    const IntentSample held = median_of(samples.subspan(first, last - first + 1));
    return {
        {samples[first].time_s, samples[last].time_s, before.measures[id], held.measures[id]}, before, held};
}

/// The level of the resting hand: the more open of the recording's start and its end.
float resting_level(std::span<const IntentSample> series, IntentId id) {
    const std::size_t count = std::min<std::size_t>(series.size(), 15);
    return std::min(closing_sign(id) * median_of(series.first(count)).measures[id],
                    closing_sign(id) * median_of(series.last(count)).measures[id]);
}

/// Finds the closings by peak detection with hysteresis. A "level" is the measure times closing_sign(), so
/// that it always rises as the fingers close.
std::vector<Closing> closings_in(std::span<const IntentSample> series, IntentId id) {
    const auto level = [&](std::size_t index) { return closing_sign(id) * series[index].measures[id]; };
    std::vector<Closing> closings;
    std::size_t trough = 0;
    std::size_t peak = 0;
    for (std::size_t index = 1; index < series.size(); ++index) {
        const float travel = limits_of(id).min_travel;
        const bool has_closed = level(peak) - level(trough) >= travel;
        const float reopening = std::max(travel, (level(peak) - level(trough)) / 2);
        if (has_closed &&
            (level(index) <= level(peak) - std::min(reopening, 3 * travel) || index + 1 == series.size())) {
            closings.push_back(closing_in(series.subspan(trough, index - trough + 1), peak - trough, id));
            trough = peak = index;
        } else if (!has_closed && level(index) < level(trough)) {
            trough = peak = index;
        } else if (level(index) > level(peak)) {
            peak = index;
        }
    }
    if (!closings.empty()) {
        // Fingers that opened to make way for another gesture close again as they return to rest, which is
        // not an attempt.
        const float least_level = std::max(closing_sign(id) * limits_of(id).loosest,
                                           resting_level(series, id) + limits_of(id).min_travel / 2);
        std::erase_if(closings, [&](const Closing& closing) {
            return closing_sign(id) * closing.closed < least_level;
        });
    }
    return closings;
}

/// Whether the closing is an attempt at gesture `id`, and not a side effect of another gesture. A curl of
/// `fist_rad` or more counts as a fist.
bool is_attempt_at(IntentId id, const Closing& closing, const IntentParams& defaults, float fist_rad) {
    const auto& held = closing.held.measures;
    float nearest_m = 1;
    for (const Finger finger : kPinchingFingers) {
        nearest_m = defaults.masked()[finger] ? nearest_m : std::min(nearest_m, held[pinch_of(finger)]);
    }
    // In a pinch the other fingers follow the index only part of the way. In a fist they curl as far as it
    // does.
    const bool index_leads = held[kTriggerPull] > held[kGrip] + kCurlLimits.min_travel;
    const bool others_close = held[kGrip] - closing.before.measures[kGrip] >= kCurlLimits.min_travel;
    const bool is_touching =
        nearest_m < defaults.thresholds[kIndexPinch].on && held[kGrip] < defaults.thresholds[kGrip].off;
    if (is_pinch(id)) {
        return (is_touching || index_leads || !others_close) && held[kGrip] < fist_rad &&
               !defaults.masked()[kPinchingFingers[id]] &&
               held[id] <= nearest_m + (id == kIndexPinch ? from_mm(5) : 0);
    }
    if (id == kTriggerPull) {
        return held[kGrip] >= fist_rad && closing.before.measures[kGrip] >= fist_rad;
    }
    const bool is_pinching = is_touching || (nearest_m < kPinchLimits.loosest && index_leads);
    return held[kGrip] >= defaults.thresholds[kGrip].on + kCurlLimits.min_travel || !is_pinching;
}

float median_level(const std::vector<Closing>& closings) {
    std::vector<float> levels(closings.size());
    std::ranges::transform(closings, levels.begin(), &Closing::closed);
    return levels.empty() ? 0 : median_of(levels);
}

/// Whether the default threshold would miss these closings. They are then accepted only if they are held
/// longer and repeated.
bool are_loose(const std::vector<Closing>& closings, IntentId id, float default_on) {
    return closing_sign(id) * (median_level(closings) - default_on) < 0;
}

/// Keeps the closings that are held long enough and end near the median.
std::vector<Attempt> alike_attempts(const std::vector<Closing>& closings, IntentId id, float default_on) {
    constexpr double kMinHoldS = 0.06;
    constexpr double kMinLooseHoldS = 0.25;
    const float median = median_level(closings);
    const bool is_loose = are_loose(closings, id, default_on);
    std::vector<Attempt> attempts;
    for (const Closing& closing : closings) {
        const bool is_alike = std::abs(closing.closed - median) <= limits_of(id).tolerance ||
                              (!is_loose && closing_sign(id) * (closing.closed - default_on) >= 0);
        if (is_alike && closing.to_s - closing.from_s >= (is_loose ? kMinLooseHoldS : kMinHoldS)) {
            attempts.push_back(closing);
        }
    }
    return attempts;
}

/// The same, but returns none unless at least two thirds pass.
std::vector<Attempt> consistent_attempts(const std::vector<Closing>& closings, IntentId id,
                                         float default_on) {
    const std::vector<Attempt> attempts = alike_attempts(closings, id, default_on);
    const bool is_clear = 3 * attempts.size() >= 2 * closings.size() &&
                          (!are_loose(closings, id, default_on) || attempts.size() >= kEnoughAttempts);
    return is_clear ? attempts : std::vector<Attempt>();
}

bool overlaps_any(const Attempt& closing, const Attempts& attempts) {
    constexpr double kTransitionS = 0.4;
    return std::any_of(attempts.begin(), attempts.end(), [&](const std::vector<Attempt>& kind) {
        return std::any_of(kind.begin(), kind.end(), [&](const Attempt& attempt) {
            return closing.from_s <= attempt.to_s + kTransitionS &&
                   attempt.from_s <= closing.to_s + kTransitionS;
        });
    });
}

/// Whether the hand keeps to one resting pose between attempts, as it does in a calibration recording. In
/// ordinary play its curl varies widely.
bool rests_between(const std::vector<IntentSample>& series, const Attempts& attempts) {
    constexpr float kRestRad = from_degrees(20);
    std::vector<float> closures_rad;
    for (const IntentSample& sample : series) {
        if (!overlaps_any({sample.time_s, sample.time_s}, attempts)) {
            closures_rad.push_back(sample.measures[kGrip]);
        }
    }
    const float median_rad = closures_rad.empty() ? 0 : median_of(closures_rad);
    const auto resting = std::count_if(closures_rad.begin(), closures_rad.end(), [&](float closure_rad) {
        return std::abs(closure_rad - median_rad) <= kRestRad;
    });
    return 4 * resting >= 3 * std::ssize(closures_rad);
}

}  // namespace

std::vector<Attempt> find_prompted_attempts(const std::vector<IntentSample>& series, IntentId id,
                                            const IntentParams& defaults) {
    std::vector<Closing> closings = closings_in(series, id);
    std::erase_if(closings, [&](const Closing& closing) {
        // One that is still under way may yet turn out to be something else.
        constexpr double kOpeningS = 0.1;
        return closing.to_s > series.back().time_s - kOpeningS ||
               !is_attempt_at(id, closing, defaults, defaults.thresholds[kGrip].on);
    });
    return alike_attempts(closings, id, defaults.thresholds[id].on);
}

Attempts find_attempts(const std::vector<IntentSample>& series, const IntentParams& defaults) {
    Attempts attempts;
    Attempts fists;
    std::vector<Closing> all;
    float fist_rad = defaults.thresholds[kGrip].on;
    for (const IntentId id : {kGrip, kTriggerPull, kIndexPinch, kMiddlePinch, kRingPinch, kLittlePinch}) {
        std::vector<Closing> closings = closings_in(series, id);
        all.insert(all.end(), closings.begin(), closings.end());
        // The thumb brushes fingertips on the way into and out of a fist.
        std::erase_if(closings, [&](const Closing& closing) {
            return !is_attempt_at(id, closing, defaults, fist_rad) ||
                   (is_pinch(id) && overlaps_any(closing, fists));
        });
        attempts[id] = consistent_attempts(closings, id, defaults.thresholds[id].on);
        fists[kGrip] = attempts[kGrip];
        for (const Attempt& fist : attempts[kGrip]) {
            fist_rad = std::min(fist_rad, fist.closed - (fist.closed - fist.open) / 4);
        }
    }
    const auto others = std::count_if(
        all.begin(), all.end(), [&](const Closing& closing) { return !overlaps_any(closing, attempts); });
    std::ptrdiff_t count = 0;
    for (const std::vector<Attempt>& kind : attempts) {
        count += std::ssize(kind);
    }
    return others <= count && rests_between(series, attempts) ? attempts : Attempts();
}

}  // namespace barehand::calibration
