#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/failure.h"
#include "cli/setup/printing.h"
#include "cli/teach/closings.h"
#include "cli/teach/lesson.h"
#include "hand/shape.h"
#include "settings/origins.h"
#include "settings/presets.h"

namespace barehand::cli {
namespace {

/// A shipped gesture whose thresholds are fitted. Times `sign`, its measure is lower when more closed.
struct Fitted {
    const char* gesture;
    const char* measure;
    std::string_view unit;
    double sign;
    ClosingRules rules;
    double widest_margins;  // margins are shares of the hand's range, or of this if it is less
};

constexpr Fitted kPinchFit{"pinch",
                           "distance",
                           "mm",
                           1,
                           {.least_swing = 10, .loosest = 25, .alike = 12, .plain = 12, .least_open = 15},
                           32};
// A hand at rest curls by up to 96 degrees.
constexpr Fitted kFistFit{
    "fist",
    "curl",
    "deg",
    -1,
    {.least_swing = 30, .loosest = -100, .alike = 45, .plain = -130, .least_open = -140},
    100};

struct Fit {
    const Fitted* what = nullptr;
    Side side = kLeft;
    Closings closings;
    double on = 0;
    double off = 0;
    nlohmann::json condition;
};

/// Moves the shipped thresholds only as far as it must to leave a margin to the closed hand and the open one.
Fit fit_to(const Closings& closings, const Fitted& what, Side side) {
    Fit fit{&what, side, closings};
    fit.condition = nlohmann::json::parse(settings::presets().front().text, nullptr, true,
                                          true)["gestures"][what.gesture][what.measure];
    const auto key = [&](std::string_view stem) { return fmt::format("{}_{}", stem, what.unit); };
    const auto shipped = [&](std::string_view stem) {
        return what.sign * fit.condition[key(stem)].get<double>();
    };
    const double range = std::min(closings.open - closings.closed, what.widest_margins);
    const double shipped_slack = shipped("off") - shipped("on");
    fit.on =
        std::round(std::clamp(shipped("on"), closings.closed + 0.25 * range, closings.open - 0.45 * range));
    fit.off = std::round(std::min(fit.on + shipped_slack, closings.open - 0.2 * range));

    if (fit.condition.contains(key("rest"))) {
        const double share = (shipped("rest") - shipped("on")) / shipped_slack;
        fit.condition[key("rest")] = what.sign * std::round(fit.on + share * (fit.off - fit.on));
    }
    fit.condition[key("on")] = what.sign * fit.on;
    fit.condition[key("off")] = what.sign * fit.off;
    fit.condition[key("full")] = what.sign * std::round(closings.closed);
    return fit;
}

/// In a fist, and on the way into and out of one, the thumb may meet the index tip.
std::vector<Level> away_from_fists(const std::vector<Level>& gaps, const std::vector<Level>& curls,
                                   double fist_below) {
    constexpr double kOnTheWayS = 0.4;
    std::vector<Level> kept;
    double fist_at_s = -std::numeric_limits<double>::infinity();
    for (std::size_t index = 0; index < gaps.size(); ++index) {
        if (curls[index].value <= fist_below) {
            fist_at_s = gaps[index].time_s;
            while (!kept.empty() && kept.back().time_s > fist_at_s - kOnTheWayS) {
                kept.pop_back();
            }
        } else if (gaps[index].time_s > fist_at_s + kOnTheWayS) {
            kept.push_back(gaps[index]);
        }
    }
    return kept;
}

void fit_hand(Side side, const std::vector<Level>& raw_gaps, const std::vector<Level>& raw_curls,
              std::vector<Fit>& fits) {
    const std::vector<Level> curls = steadied(raw_curls);
    double fist_below = kFistFit.rules.loosest;
    if (const auto fists = find_closings(curls, kFistFit.rules)) {
        fist_below = fits.emplace_back(fit_to(*fists, kFistFit, side)).off;
    }
    if (const auto pinches =
            find_closings(away_from_fists(steadied(raw_gaps), curls, fist_below), kPinchFit.rules)) {
        fits.push_back(fit_to(*pinches, kPinchFit, side));
    }
}

std::vector<Fit> fit_trace(const LessonOptions& options) {
    PerHand<std::vector<Level>> gaps;
    PerHand<std::vector<Level>> curls;
    read_hands(options, [&](Side side, double time_s, const Joints& joints) {
        const Curls each = curls_of(joints);
        const float least_rad =
            std::min({each[kMiddle].full_rad(), each[kRing].full_rad(), each[kLittle].full_rad()});
        curls[side].push_back({time_s, kFistFit.sign * to_degrees(least_rad)});
        gaps[side].push_back({time_s, to_mm(gap_m(joints, kThumbTip, joints, kIndexTip))});
    });
    std::vector<Fit> fits;
    for (const Side side : kSides) {
        fit_hand(side, gaps[side], curls[side], fits);
    }
    return fits;
}

std::vector<std::string> gaps_in_the_lesson(const std::vector<Fit>& fits, const std::string& chosen_hand) {
    std::vector<std::string> warnings;
    for (const Side side : kSides) {
        for (const Fitted* what : {&kFistFit, &kPinchFit}) {
            const auto fit = std::find_if(fits.begin(), fits.end(), [&](const Fit& each) {
                return each.side == side && each.what == what;
            });
            if (fit == fits.end() && chosen_hand != name_of(other(side))) {
                warnings.push_back(
                    fmt::format("found no {} {}, so that stays as it was", name_of(side), what->gesture));
            } else if (fit != fits.end() && fit->closings.count < kEnoughAttempts) {
                warnings.push_back(fmt::format("the {} {} is fitted to only {}; three or more are safer",
                                               name_of(side), what->gesture,
                                               counted(fit->closings.count, "attempt")));
            }
        }
    }
    return warnings;
}

}  // namespace

void calibrate(const LessonOptions& options) {
    Overlay overlay = open_overlay(options, settings::calibration_file());
    const std::vector<Fit> fits = fit_trace(options);
    if (fits.empty()) {
        throw Failure(
            kBadInput,
            options.trace + ": found no pinch and no fist; record three of each, with a rest between them");
    }
    for (const Fit& fit : fits) {
        overlay.json[name_of(fit.side)]["gestures"][fit.what->gesture][fit.what->measure] = fit.condition;
    }
    overlay.save();

    nlohmann::json list = nlohmann::json::array();
    for (const auto& [what, side, closings, on, off, condition] : fits) {
        const double closed = std::round(what->sign * closings.closed) + 0.0;  // never -0
        const double open = std::round(what->sign * closings.open);
        list.push_back({{"hand", name_of(side)},
                        {"gesture", what->gesture},
                        {"attempts", closings.count},
                        {"unit", what->unit},
                        {"closed", closed},
                        {"open", open},
                        {"on", what->sign * on},
                        {"off", what->sign * off}});
        if (!options.as_json) {
            say(fmt::format(
                "{0} {1}: {2}, closed at {3} {7} and open at {4} {7}; now on at {5} {7} and off at {6} {7}",
                name_of(side), what->gesture, counted(closings.count, "attempt"), closed, open,
                what->sign * on, what->sign * off, what->unit));
        }
    }
    std::vector<std::string> warnings = gaps_in_the_lesson(fits, options.hand);
    for (std::string& warning : overruled_gestures(overlay)) {
        warnings.push_back(std::move(warning));
    }
    if (options.as_json) {
        print_json({{"file", overlay.path().string()}, {"fits", list}, {"warnings", warnings}});
    } else {
        say("Written to " + overlay.path().string());
    }
    for (const std::string& warning : warnings) {
        complain("warning", warning);
    }
}

}  // namespace barehand::cli
