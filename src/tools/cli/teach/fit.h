#pragma once

#include <nlohmann/json.hpp>
#include <string_view>
#include <vector>

#include "tools/cli/teach/attempts.h"
#include "trace/trace_frame.h"

// Fits the intent stage's thresholds to a person's attempts, and proves them on the same recording.
namespace barehand::cli {

struct Practice {
    std::vector<trace::Frame> frames;
    PerHand<FingerMask> masked;  // by the person's own settings
};

/// One gesture of one hand. The numbers are in the unit that files use.
struct Fit {
    Side side = kLeft;
    IntentId id = kIndexPinch;
    std::vector<Attempt> attempts;
    long closed = 0;  // the loosest attempt
    long open = 0;    // where the hand rests between attempts
    long on = 0;
    long off = 0;

    // From replay_fits().
    std::size_t hits = 0;
    std::size_t extras = 0;  // presses outside the attempts, beyond those that the shipped thresholds give

    [[nodiscard]] std::string_view unit() const { return is_pinch(id) ? "mm" : "deg"; }
    /// One error is allowed for each ten attempts.
    [[nodiscard]] bool is_proven() const { return attempts.size() - hits + extras <= attempts.size() / 10; }
};

std::vector<Fit> fit_thresholds(const Practice& practice);

/// The configuration, with each fit's condition in place of any that it had.
nlohmann::json with_fits(nlohmann::json configuration, const std::vector<Fit>& fits);

/// Plays the practice with that configuration, and counts each fit's hits and extras.
void replay_fits(const Practice& practice, const nlohmann::json& configuration, std::vector<Fit>& fits);

}  // namespace barehand::cli
