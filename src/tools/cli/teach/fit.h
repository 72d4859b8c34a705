#pragma once

#include <nlohmann/json.hpp>
#include <string_view>
#include <vector>

#include "tools/cli/teach/attempts.h"
#include "trace/trace_frame.h"

// Fits the intent stage's thresholds to a person's attempts, and verifies them on the same recording.
namespace barehand::cli {

/// A recording of someone practising the gestures.
struct Practice {
    std::vector<trace::Frame> frames;
    PerHand<FingerMask> masked;  // The fingers that the person's own settings ignore.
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

    // replay_fits() fills in these two.
    std::size_t hits = 0;
    std::size_t extras = 0;  // False presses, in excess of those that the default thresholds give.

    [[nodiscard]] std::string_view unit() const { return is_pinch(id) ? "mm" : "deg"; }
    /// Whether the replay had at most one error for every ten attempts.
    [[nodiscard]] bool is_verified() const { return attempts.size() - hits + extras <= attempts.size() / 10; }
};

std::vector<Fit> fit_thresholds(const Practice& practice);

/// The configuration, with each fitted gesture's condition replaced by the fit.
nlohmann::json with_fits(nlohmann::json configuration, const std::vector<Fit>& fits);

/// Replays the recording with the fits applied to `configuration`, and counts each fit's hits and extras.
void replay_fits(const Practice& practice, const nlohmann::json& configuration, std::vector<Fit>& fits);

}  // namespace barehand::cli
