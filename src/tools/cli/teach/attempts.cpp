#include "tools/cli/teach/attempts.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace barehand::cli {
namespace {

/// In the unit of the measure.
struct Rules {
    float least_travel;  // a smaller movement is no closing
    float loosest;       // fingers that get no further than this have not closed
    float alike;         // attempts end within this of each other
};

constexpr Rules kPinchRules{from_mm(12), from_mm(35), from_mm(8)};
constexpr Rules kBendRules{from_degrees(28), from_degrees(70), from_degrees(35)};

const Rules& rules_of(IntentId id) { return is_pinch(id) ? kPinchRules : kBendRules; }

/// A closing, with the rest of the hand before it and while it was held.
struct Closing : Attempt {
    Measured before;
    Measured held;
};

float median_of(std::vector<float> values) {
    const auto middle = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
    std::nth_element(values.begin(), middle, values.end());
    return *middle;
}

Measured median_of(std::span<const Measured> samples) {
    Measured median{samples[samples.size() / 2].time_s};
    for (std::size_t id = 0; id < kIntentCount; ++id) {
        std::vector<float> values(samples.size());
        std::transform(samples.begin(), samples.end(), values.begin(),
                       [&](const Measured& sample) { return sample.measures[id]; });
        median.measures[id] = median_of(std::move(values));
    }
    return median;
}

/// The closing that runs from the most open sample to the end of `samples`, and is tightest at `peak`.
Closing closing_in(std::span<const Measured> samples, std::size_t peak, IntentId id) {
    const auto level = [&](std::size_t index) { return closing_sign(id) * samples[index].measures[id]; };
    const float held_from = level(peak) - std::min(0.25F * (level(peak) - level(0)), rules_of(id).alike);
    std::size_t first = peak;
    std::size_t last = peak;
    while (first > 0 && level(first - 1) >= held_from) {
        --first;
    }
    while (last + 1 < samples.size() && level(last + 1) >= held_from) {
        ++last;
    }
    // The hand rests where it was for most of the second before, which may be short of its most open.
    std::size_t rest = 0;
    while (samples[rest + 1].time_s < samples[first].time_s - 1) {
        ++rest;
    }
    const Measured before = median_of(samples.subspan(rest, std::max<std::size_t>((first - rest) / 2, 1)));
    const Measured held = median_of(samples.subspan(first, last - first + 1));
    return {
        {samples[first].time_s, samples[last].time_s, before.measures[id], held.measures[id]}, before, held};
}

/// A recording starts or ends with the hand at rest.
float resting_level(std::span<const Measured> series, IntentId id) {
    const std::size_t count = std::min<std::size_t>(series.size(), 15);
    return std::min(closing_sign(id) * median_of(series.first(count)).measures[id],
                    closing_sign(id) * median_of(series.last(count)).measures[id]);
}

std::vector<Closing> closings_in(std::span<const Measured> series, IntentId id) {
    const auto level = [&](std::size_t index) { return closing_sign(id) * series[index].measures[id]; };
    std::vector<Closing> closings;
    std::size_t trough = 0;
    std::size_t peak = 0;
    for (std::size_t index = 1; index < series.size(); ++index) {
        const float travel = rules_of(id).least_travel;
        const bool has_closed = level(peak) - level(trough) >= travel;
        const float way_back = std::max(travel, (level(peak) - level(trough)) / 2);
        if (has_closed &&
            (level(index) <= level(peak) - std::min(way_back, 3 * travel) || index + 1 == series.size())) {
            closings.push_back(closing_in(series.subspan(trough, index - trough + 1), peak - trough, id));
            trough = peak = index;
        } else if (!has_closed && level(index) < level(trough)) {
            trough = peak = index;
        } else if (level(index) > level(peak)) {
            peak = index;
        }
    }
    if (!closings.empty()) {
        // Fingers that opened to make way for another gesture close again as they come back to rest.
        const float least_level = std::max(closing_sign(id) * rules_of(id).loosest,
                                           resting_level(series, id) + rules_of(id).least_travel / 2);
        std::erase_if(closings, [&](const Closing& closing) {
            return closing_sign(id) * closing.closed < least_level;
        });
    }
    return closings;
}

/// Whether the closing is this gesture, and not a side effect of another. A fist is at least `fist_rad`.
bool is_own(IntentId id, const Closing& closing, const IntentParams& shipped, float fist_rad) {
    const auto& held = closing.held.measures;
    float nearest_m = 1;
    for (const Finger finger : kPinchingFingers) {
        nearest_m = shipped.masked()[finger] ? nearest_m : std::min(nearest_m, held[pinch_of(finger)]);
    }
    // The other fingers follow a pinch part of the way. In a fist they go as far as the index does.
    const bool index_leads = held[kTriggerPull] > held[kGrip] + kBendRules.least_travel;
    const bool others_close = held[kGrip] - closing.before.measures[kGrip] >= kBendRules.least_travel;
    const bool is_touching =
        nearest_m < shipped.thresholds[kIndexPinch].on && held[kGrip] < shipped.thresholds[kGrip].off;
    if (is_pinch(id)) {
        return (is_touching || index_leads || !others_close) && held[kGrip] < fist_rad &&
               !shipped.masked()[kPinchingFingers[id]] &&
               held[id] <= nearest_m + (id == kIndexPinch ? from_mm(5) : 0);
    }
    if (id == kTriggerPull) {
        return held[kGrip] >= fist_rad && closing.before.measures[kGrip] >= fist_rad;
    }
    const bool is_pinching = is_touching || (nearest_m < kPinchRules.loosest && index_leads);
    return held[kGrip] >= shipped.thresholds[kGrip].on + kBendRules.least_travel || !is_pinching;
}

/// Those that are alike, if they are clearly meant.
std::vector<Attempt> clear_ones_of(const std::vector<Closing>& closings, IntentId id, float shipped_on) {
    constexpr double kLeastHoldS = 0.06;
    constexpr double kLeastLooseHoldS = 0.25;
    const float sign = closing_sign(id);
    std::vector<float> levels(closings.size());
    std::transform(closings.begin(), closings.end(), levels.begin(),
                   [](const Closing& closing) { return closing.closed; });
    const float usual = levels.empty() ? 0 : median_of(levels);
    // Closings that the shipped thresholds miss are believed only if they are held and repeated.
    const bool is_loose = sign * (usual - shipped_on) < 0;
    std::vector<Attempt> attempts;
    for (const Closing& closing : closings) {
        const bool is_alike = std::abs(closing.closed - usual) <= rules_of(id).alike ||
                              (!is_loose && sign * (closing.closed - shipped_on) >= 0);
        if (is_alike && closing.to_s - closing.from_s >= (is_loose ? kLeastLooseHoldS : kLeastHoldS)) {
            attempts.push_back(closing);
        }
    }
    const bool is_clear =
        3 * attempts.size() >= 2 * closings.size() && (!is_loose || attempts.size() >= kEnoughAttempts);
    return is_clear ? attempts : std::vector<Attempt>();
}

bool overlaps_any(const Attempt& closing, const Attempts& attempts) {
    constexpr double kOnTheWayS = 0.4;
    return std::any_of(attempts.begin(), attempts.end(), [&](const std::vector<Attempt>& kind) {
        return std::any_of(kind.begin(), kind.end(), [&](const Attempt& attempt) {
            return closing.from_s <= attempt.to_s + kOnTheWayS && attempt.from_s <= closing.to_s + kOnTheWayS;
        });
    });
}

/// In practice the hand goes back to one rest between attempts. In play it is closed to every degree.
bool rests_between(const std::vector<Measured>& series, const Attempts& attempts) {
    constexpr float kRestRad = from_degrees(20);
    std::vector<float> closures_rad;
    for (const Measured& sample : series) {
        if (!overlaps_any({sample.time_s, sample.time_s}, attempts)) {
            closures_rad.push_back(sample.measures[kGrip]);
        }
    }
    const float usual_rad = closures_rad.empty() ? 0 : median_of(closures_rad);
    const auto resting = std::count_if(closures_rad.begin(), closures_rad.end(), [&](float closure_rad) {
        return std::abs(closure_rad - usual_rad) <= kRestRad;
    });
    return 4 * resting >= 3 * std::ssize(closures_rad);
}

}  // namespace

Attempts find_attempts(const std::vector<Measured>& series, const IntentParams& shipped) {
    Attempts attempts;
    Attempts fists;
    std::vector<Closing> all;
    float fist_rad = shipped.thresholds[kGrip].on;
    for (const IntentId id : {kGrip, kTriggerPull, kIndexPinch, kMiddlePinch, kRingPinch, kLittlePinch}) {
        std::vector<Closing> closings = closings_in(series, id);
        all.insert(all.end(), closings.begin(), closings.end());
        // The thumb brushes fingertips on the way into and out of a fist.
        std::erase_if(closings, [&](const Closing& closing) {
            return !is_own(id, closing, shipped, fist_rad) || (is_pinch(id) && overlaps_any(closing, fists));
        });
        attempts[id] = clear_ones_of(closings, id, shipped.thresholds[id].on);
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

}  // namespace barehand::cli
