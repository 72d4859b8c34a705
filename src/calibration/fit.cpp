#include "calibration/fit.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "score/core_replay.h"
#include "score/score.h"
#include "settings/document.h"
#include "settings/intent_gestures.h"
#include "settings/load.h"
#include "settings/presets.h"
#include "settings/settings.h"

namespace barehand::calibration {
namespace {

std::shared_ptr<const PipelineParams> params_of(const Practice& practice,
                                                const nlohmann::json& configuration) {
    auto params = std::make_shared<PipelineParams>(
        settings::load_over_default({"calibration", configuration})->pipeline);
    for (const Side side : kSides) {
        (*params)[side].intent.grip_fingers &= ~practice.masked[side];
    }
    return params;
}

float in_file_unit(IntentId id, float measure) { return is_pinch(id) ? to_mm(measure) : to_degrees(measure); }

/// Moves the default thresholds only as far as is needed to leave a margin to both the closed hand and the
/// open one.
Fit fit_with_margins(Side side, IntentId id, const std::vector<Attempt>& attempts,
                     const Thresholds& defaults) {
    // From here on the numbers are in the file's unit, and rise as the fingers close.
    const float scale = closing_sign(id) * in_file_unit(id, 1);
    std::vector<float> rests;
    float closed = scale * attempts.front().closed;
    for (const Attempt& attempt : attempts) {
        closed = std::min(closed, scale * attempt.closed);
        rests.push_back(scale * attempt.open);
    }
    std::sort(rests.begin(), rests.end());
    const float open = std::min(rests[rests.size() / 2], closed - 1);
    // The range is capped, because a pinch threshold that is looser than necessary would click as the hand
    // relaxes.
    const float range = std::min(closed - open, is_pinch(id) ? 20.0F : 80.0F);
    const float on = std::clamp(scale * defaults.on, open + 0.45F * range, closed - 0.25F * range);
    const float off = std::max(on - scale * (defaults.on - defaults.off), open + 0.2F * range);
    const auto in_file = [&](float level) { return std::lround(closing_sign(id) * level); };
    return {side, id, attempts, in_file(closed), in_file(open), in_file(on), in_file(off)};
}

/// Replays the recording, and returns each press of the gestures that the intent stage detects.
std::vector<score::Span> presses_in(const Practice& practice, const nlohmann::json& configuration) {
    const std::shared_ptr<const PipelineParams> params = params_of(practice, configuration);
    score::CoreReplay replay(params);
    score::SpanFinder presses;
    for (const trace::Frame& frame : practice.frames) {
        replay.step(without_head(frame));
        for (const Side side : kSides) {
            const std::vector<Gesture>& gestures = (*params)[side].gestures.gestures;
            for (GestureId id = 0; id < gestures.size(); ++id) {
                if (gestures[id].intent()) {
                    presses.add(side, gestures[id].name, trace::to_seconds(frame.t),
                                replay.pipeline().gestures(side)[id].presses());
                }
            }
        }
    }
    return presses.spans();
}

score::Score score_of(const Practice& practice, const Fit& fit, std::vector<score::Span> presses) {
    const std::string name(settings::kIntentGestures[fit.id]);
    std::erase_if(presses,
                  [&](const score::Span& press) { return press.side != fit.side || press.name != name; });
    std::vector<score::Span> meant;
    meant.reserve(fit.attempts.size());
    for (const Attempt& attempt : fit.attempts) {
        meant.push_back({fit.side, name, attempt.from_s, attempt.to_s});
    }
    return score::compare(meant, presses, practice.unscored);
}

std::size_t count_unfitted(const std::vector<score::Span>& presses, Side side, const std::vector<Fit>& fits) {
    return std::count_if(presses.begin(), presses.end(), [&](const score::Span& press) {
        return press.side == side && std::none_of(fits.begin(), fits.end(), [&](const Fit& fit) {
                   return fit.side == side && settings::kIntentGestures[fit.id] == press.name;
               });
    });
}

void replay_fits(const Practice& practice, const nlohmann::json& configuration, std::vector<Fit>& fits) {
    const std::vector<score::Span> before = presses_in(practice, nlohmann::json::object());
    const std::vector<score::Span> after = presses_in(practice, with_fits(configuration, fits));
    for (Fit& fit : fits) {
        const score::Score score = score_of(practice, fit, after);
        fit.hits = score.hits.size();
        fit.extras = score.extras.size() -
                     std::min(score.extras.size(), score_of(practice, fit, before).extras.size());
        // The fist's threshold affects every other decision, so new presses of gestures that were not fitted
        // count against it.
        if (fit.id == kGrip) {
            const std::size_t unfitted = count_unfitted(after, fit.side, fits);
            fit.extras += unfitted - std::min(unfitted, count_unfitted(before, fit.side, fits));
        }
    }
}

}  // namespace

std::shared_ptr<const PipelineParams> default_params(const Practice& practice) {
    return params_of(practice, nlohmann::json::object());
}

std::optional<IntentSample> sample_in(const Frame& frame, Side side) {
    const Intent& intent = frame.intents[side];
    if (!intent.presence.new_sample) {
        return std::nullopt;
    }
    IntentSample sample{trace::to_seconds(frame.time)};
    std::ranges::transform(intent.decisions, sample.measures.begin(), &Decision::measure);
    return sample;
}

std::optional<Fit> fit_to(Side side, IntentId id, const std::vector<Attempt>& attempts,
                          const Thresholds& defaults) {
    if (attempts.empty()) {
        return std::nullopt;
    }
    const Fit fit = fit_with_margins(side, id, attempts, defaults);
    const bool confirms_default = fit.on == std::lround(in_file_unit(id, defaults.on));
    return attempts.size() >= kEnoughAttempts || confirms_default ? std::optional(fit) : std::nullopt;
}

std::vector<Fit> fit_thresholds(const Practice& practice) {
    const std::shared_ptr<const PipelineParams> defaults = default_params(practice);
    score::CoreReplay replay(defaults);
    PerHand<std::vector<IntentSample>> series;
    for (const trace::Frame& frame : practice.frames) {
        const Frame& output = replay.step(without_head(frame));
        for (const Side side : kSides) {
            if (const std::optional<IntentSample> sample = sample_in(output, side)) {
                series[side].push_back(*sample);
            }
        }
    }
    std::vector<Fit> fits;
    for (const Side side : kSides) {
        const IntentParams& params = (*defaults)[side].intent;
        const Attempts attempts = find_attempts(series[side], params);
        for (std::size_t id = 0; id < kIntentCount; ++id) {
            if (const std::optional<Fit> fit =
                    fit_to(side, IntentId{id}, attempts[id], params.thresholds[id])) {
                fits.push_back(*fit);
            }
        }
    }
    return fits;
}

nlohmann::json with_fits(nlohmann::json configuration, const std::vector<Fit>& fits) {
    const nlohmann::json defaults =
        nlohmann::json::parse(settings::presets().front().text, nullptr, true, true);
    for (const Fit& fit : fits) {
        const std::string gesture(settings::kIntentGestures[fit.id]);
        const char* measure = is_pinch(fit.id) ? "distance" : "curl";
        const auto key = [&](std::string_view stem) { return fmt::format("{}_{}", stem, fit.unit()); };
        nlohmann::json condition = defaults["gestures"][gesture][measure];
        if (condition.contains(key("rest"))) {
            const auto from_on = [&](std::string_view stem) {
                return condition[key(stem)].get<double>() - condition[key("on")].get<double>();
            };
            condition[key("rest")] = fit.on + std::lround(from_on("rest") / from_on("off") *
                                                          static_cast<double>(fit.off - fit.on));
        }
        condition[key("on")] = fit.on;
        condition[key("off")] = fit.off;
        condition[key("full")] = fit.closed;
        configuration[name_of(fit.side)]["gestures"][gesture][measure] = condition;
    }
    return configuration;
}

std::vector<Fit> drop_unverified(const Practice& practice, const nlohmann::json& configuration,
                                 std::vector<Fit>& fits) {
    std::vector<Fit> dropped;
    while (!fits.empty()) {
        replay_fits(practice, configuration, fits);
        const auto failed = std::ranges::find_if_not(fits, &Fit::is_verified);
        if (failed == fits.end()) {
            break;
        }
        dropped.push_back(*failed);
        fits.erase(failed);
    }
    return dropped;
}

}  // namespace barehand::calibration
