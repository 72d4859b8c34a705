#include "cli/teach/closings.h"

#include <algorithm>

namespace barehand::cli {
namespace {

double quantile_of(std::vector<double> values, double share) {
    const auto place =
        values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
    std::nth_element(values.begin(), place, values.end());
    return *place;
}

/// The lowest value of each dip that the hand came down into from `swing` above.
std::vector<double> dips_in(const std::vector<Level>& levels, double swing) {
    std::vector<double> dips;
    bool in_dip = false;
    double highest = levels.front().value;
    for (const auto& [time_s, value] : levels) {
        if (in_dip) {
            dips.back() = std::min(dips.back(), value);
            in_dip = value < dips.back() + swing;
            highest = value;
        } else if (value <= highest - swing) {
            dips.push_back(value);
            in_dip = true;
        } else {
            highest = std::max(highest, value);
        }
    }
    return dips;
}

}  // namespace

std::vector<Level> steadied(const std::vector<Level>& levels) {
    constexpr double kReachS = 0.075;
    constexpr std::size_t kMostEachSide = 20;
    std::vector<Level> steady;
    for (std::size_t middle = 0; middle < levels.size(); ++middle) {
        std::vector<double> near;
        for (std::size_t index = middle - std::min(middle, kMostEachSide);
             index < std::min(levels.size(), middle + kMostEachSide + 1); ++index) {
            if (std::abs(levels[index].time_s - levels[middle].time_s) <= kReachS) {
                near.push_back(levels[index].value);
            }
        }
        steady.push_back({levels[middle].time_s, quantile_of(std::move(near), 0.5)});
    }
    return steady;
}

std::optional<Closings> find_closings(const std::vector<Level>& levels, const ClosingRules& rules) {
    std::vector<double> dips = levels.empty() ? std::vector<double>() : dips_in(levels, rules.least_swing);
    std::erase_if(dips, [&](double dip) { return dip > rules.loosest; });
    if (dips.empty()) {
        return std::nullopt;
    }
    const double usual_best = quantile_of(dips, 0.25);
    std::erase_if(dips, [&](double dip) { return dip > usual_best + rules.alike; });
    const double closed = *std::max_element(dips.begin(), dips.end());

    std::vector<double> open;
    for (const Level& level : levels) {
        if (level.value >= closed + rules.least_swing) {
            open.push_back(level.value);
        }
    }
    const Closings found{dips.size(), closed, quantile_of(std::move(open), 0.25)};
    const bool is_meant = found.closed <= rules.plain || found.count >= kEnoughAttempts;
    return is_meant && found.open >= rules.least_open ? std::optional(found) : std::nullopt;
}

}  // namespace barehand::cli
