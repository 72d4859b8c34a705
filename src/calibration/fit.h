#pragma once

#include <nlohmann/json.hpp>
#include <string_view>
#include <vector>

#include "calibration/attempts.h"
#include "core/pipeline/frame.h"
#include "core/pipeline/pipeline_params.h"
#include "score/score.h"
#include "trace/trace_frame.h"

// Fits the intent stage's thresholds to a person's attempts, and verifies them on the same recording.
namespace barehand::calibration {

/// A recording of someone practising the gestures.
struct Practice {
    std::vector<trace::Frame> frames;
    PerHand<FingerMask> masked;         // The fingers that the person's own settings ignore.
    std::vector<score::Span> unscored;  // in which a press is no extra one, sorted by time
};

/// The fitted thresholds for one gesture of one hand, in millimetres or degrees as files use them.
struct Fit {
    Side side = kLeft;
    IntentId id = kIndexPinch;
    std::vector<Attempt> attempts;
    long closed = 0;  // The least closed attempt.
    long open = 0;    // The resting value between attempts.
    long on = 0;
    long off = 0;

    // drop_unverified() fills in these two.
    std::size_t hits = 0;
    std::size_t extras = 0;  // False presses, in excess of those that the default thresholds give.

    [[nodiscard]] std::string_view unit() const { return is_pinch(id) ? "mm" : "deg"; }
    /// Whether the replay had at most one error for every ten attempts.
    [[nodiscard]] bool is_verified() const { return attempts.size() - hits + extras <= attempts.size() / 10; }
};

/// The head pose is dropped for measuring, so that it does not matter where the hand was held or which way it
/// faced.
inline trace::Frame without_head(trace::Frame frame) {
    frame.head.reset();
    return frame;
}

/// The default settings, without the fingers that the person has masked. Attempts are measured with these.
std::shared_ptr<const PipelineParams> default_params(const Practice& practice);
/// The intent stage's measurements in a frame, if it has a new sample of that hand.
std::optional<IntentSample> sample_in(const Frame& frame, Side side);

/// None if the attempts are too few to move the default threshold, and do not confirm it.
std::optional<Fit> fit_to(Side side, IntentId id, const std::vector<Attempt>& attempts,
                          const Thresholds& defaults);
/// Finds the attempts in a recording that has no prompts, and fits each gesture.
std::vector<Fit> fit_thresholds(const Practice& practice);

/// The configuration, with each fitted gesture's condition replaced by the fit.
nlohmann::json with_fits(nlohmann::json configuration, const std::vector<Fit>& fits);

/// Replays the recording with the fits applied to `configuration`, and counts each fit's hits and extras. It
/// takes out one that fails, until the rest pass together, and returns those that it took out.
std::vector<Fit> drop_unverified(const Practice& practice, const nlohmann::json& configuration,
                                 std::vector<Fit>& fits);

}  // namespace barehand::calibration
