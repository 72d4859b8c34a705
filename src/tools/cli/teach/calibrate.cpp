#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "calibration/fit.h"
#include "platform/process.h"
#include "settings/intent_gestures.h"
#include "settings/load.h"
#include "settings/menu_store.h"
#include "settings/origins.h"
#include "settings/settings.h"
#include "tools/cli/common/failure.h"
#include "tools/cli/common/printing.h"
#include "tools/cli/teach/training_io.h"

namespace barehand::cli {
namespace {

using calibration::Fit;
using calibration::kEnoughAttempts;
using calibration::Practice;

Practice read_practice(const TrainingOptions& options) {
    constexpr std::size_t kMaxFrames = 100'000;
    Practice practice;
    read_frames(options, [&](const trace::Frame& frame) {
        if (practice.frames.size() == kMaxFrames) {
            throw Failure(kBadInput,
                          fmt::format("{}: more than {} frames; choose a part with --from and --to",
                                      options.trace, kMaxFrames));
        }
        practice.frames.push_back(frame);
    });
    const settings::Loaded own = settings::load(settings::shared_origins());
    for (const Side side : kSides) {
        practice.masked[side] = own.settings->pipeline[side].intent.masked();
    }
    return practice;
}

std::string title_of(const Fit& fit) {
    return fmt::format("{} {}", name_of(fit.side), settings::kIntentGestures[fit.id]);
}

/// Returns a warning for each fit that was dropped.
std::vector<std::string> keep_verified(const Practice& practice, const nlohmann::json& earlier,
                                       std::vector<Fit>& fits) {
    std::vector<std::string> warnings;
    for (const Fit& failed : drop_unverified(practice, earlier, fits)) {
        warnings.push_back(fmt::format(
            "the {} stays as it was: replayed with the fitted thresholds, {} of {} pressed, with {} more",
            title_of(failed), failed.hits, counted(failed.attempts.size(), "attempt"), failed.extras));
    }
    return warnings;
}

void warn_of_gaps(const std::vector<Fit>& fits, const std::string& chosen_hand,
                  std::vector<std::string>& warnings) {
    for (const Side side : kSides) {
        for (const IntentId id : {kGrip, kIndexPinch}) {
            const bool is_fitted = std::any_of(
                fits.begin(), fits.end(), [&](const Fit& fit) { return fit.side == side && fit.id == id; });
            if (!is_fitted && chosen_hand != name_of(other(side))) {
                warnings.push_back(fmt::format("found no {} {}, so that stays as it was", name_of(side),
                                               settings::kIntentGestures[id]));
            }
        }
    }
    for (const Fit& fit : fits) {
        if (fit.attempts.size() < kEnoughAttempts) {
            warnings.push_back(fmt::format("the {} is fitted to only {}; three or more are safer",
                                           title_of(fit), counted(fit.attempts.size(), "attempt")));
        }
    }
}

nlohmann::json fit_as_json(const Fit& fit) {
    return {{"hand", name_of(fit.side)},
            {"gesture", settings::kIntentGestures[fit.id]},
            {"attempts", fit.attempts.size()},
            {"pressed", fit.hits},
            {"unit", fit.unit()},
            {"closed", fit.closed},
            {"open", fit.open},
            {"on", fit.on},
            {"off", fit.off}};
}

std::string undo_command(const TrainingOptions& options) {
    return "barehand calibrate --undo" +
           (options.out ? " --out=" + platform::quoted_for_shell(*options.out) : "");
}

/// A calibration is stored under "left" and "right". The same file may also hold taught gestures, at its top
/// level.
bool has_calibration(const nlohmann::json& managed) {
    return managed.contains(name_of(kLeft)) || managed.contains(name_of(kRight));
}

void replace_calibration(settings::ManagedFile& managed, const settings::ManagedFile::Change& change) {
    const nlohmann::json before = managed.json;
    managed.update_keeping_previous(change);
    std::error_code absent;
    if (std::filesystem::equivalent(managed.path(), settings::calibration_file(), absent)) {
        settings::drop_outdated_thresholds(before, managed.json);
    }
}

}  // namespace

void calibrate(const TrainingOptions& options) {
    settings::ManagedFile managed = open_managed_file(options, settings::calibration_file());
    const Practice practice = read_practice(options);
    std::vector<Fit> fits = fit_thresholds(practice);
    if (fits.empty()) {
        throw Failure(kBadInput,
                      options.trace +
                          ": found no clear attempts. Record nothing but three of each gesture, hold "
                          "each for half a second, and rest the hand between them");
    }
    std::vector<std::string> warnings;
    warn_of_gaps(fits, options.hand, warnings);
    const std::vector<std::string> failures = keep_verified(practice, managed.json, fits);
    if (fits.empty()) {
        throw Failure(kBadInput, fmt::format("{}: {}", options.trace, fmt::join(failures, "; ")));
    }
    replace_calibration(managed, [&](nlohmann::json& latest) { latest = with_fits(latest, fits); });

    warnings.insert(warnings.end(), failures.begin(), failures.end());
    for (std::string& warning : overridden_gestures(managed)) {
        warnings.push_back(std::move(warning));
    }
    if (options.as_json) {
        nlohmann::json list = nlohmann::json::array();
        std::transform(fits.begin(), fits.end(), std::back_inserter(list), fit_as_json);
        print_json({{"file", managed.path().string()}, {"fits", list}, {"warnings", warnings}});
    } else {
        for (const Fit& fit : fits) {
            print_line(fmt::format(
                "{0}: {1}, closed at {2} {6} and open at {3} {6}; now on at {4} {6} and off at {5} "
                "{6}. Replayed, {7} pressed.",
                title_of(fit), counted(fit.attempts.size(), "attempt"), fit.closed, fit.open, fit.on, fit.off,
                fit.unit(), fit.hits));
        }
        print_line("Written to " + managed.path().string());
        print_line("To go back to the previous calibration: " + undo_command(options));
    }
    for (const std::string& warning : warnings) {
        print_diagnostic("warning", warning);
    }
}

void undo_calibration(const TrainingOptions& options) {
    settings::ManagedFile managed = open_managed_file(options, settings::calibration_file());
    if (!has_calibration(managed.json) && !has_calibration(managed.previous().json)) {
        throw Failure(kCannotWork, managed.path().string() + " has no calibration to undo");
    }
    replace_calibration(managed, [&](nlohmann::json& latest) {
        const nlohmann::json previous = managed.previous().json;
        for (const Side side : kSides) {
            const std::string hand(name_of(side));
            latest.erase(hand);
            if (previous.contains(hand)) {
                latest[hand] = previous[hand];
            }
        }
    });
    print_line(fmt::format("{} is back to {}", managed.path().string(),
                           has_calibration(managed.json) ? "the previous calibration" : "no calibration"));
    print_line("To return to the one that it had just now: " + undo_command(options));
    for (const std::string& warning : overridden_gestures(managed)) {
        print_diagnostic("warning", warning);
    }
}

}  // namespace barehand::cli
