#pragma once

#include <filesystem>

#include "calibration/fit.h"
#include "score/core_replay.h"

namespace barehand::calibration {

/// Leads a person through a calibration: a rest, and then a few attempts at each pinch and at the fist, with
/// a rest after each. It counts the attempts as they are made, and keeps the recording.
class Guide {
public:
    struct Prompt {
        std::optional<IntentId> gesture;  // none for a rest
        std::size_t first_frame = 0;
        PerHand<std::vector<Attempt>> attempts;
    };

    /// It asks only for the gestures that the intent stage decides in these settings, the person's own.
    explicit Guide(std::shared_ptr<const PipelineParams> own);

    void add(const RawFrame& raw);
    /// Leaves the current gesture with the attempts that it has.
    void skip();
    /// The pinch that has just ended pressed a button, and says nothing about the thresholds.
    void note_click();

    [[nodiscard]] bool is_finished() const { return current_ == prompts_.size(); }
    [[nodiscard]] const std::vector<Prompt>& prompts() const { return prompts_; }
    [[nodiscard]] std::size_t current() const { return current_; }
    /// How much of the current rest is over, from 0 to 1. It runs only while a hand is tracked.
    [[nodiscard]] float rest_progress() const;
    /// Whether the hand has been tracked during the current prompt.
    [[nodiscard]] bool takes_part(Side side) const { return !series_[side].empty(); }

    /// The fits that pass a replay of the recording. This takes a few tenths of a second.
    [[nodiscard]] std::vector<Fit> fit() const;
    /// Writes the recording so far, labelled with the prompts, under the first free name from `wanted` on,
    /// and returns that name. Throws platform::FileError.
    [[nodiscard]] std::filesystem::path save_trace(const std::filesystem::path& wanted) const;

private:
    void count_attempts(Prompt& prompt, IntentId gesture, double now_s);
    void excuse(IntentId gesture, double from_s, double to_s);
    void advance();
    [[nodiscard]] std::string label_of(const Prompt& prompt, Side side, double time_s) const;

    std::shared_ptr<const PipelineParams> own_;
    Practice practice_;
    std::shared_ptr<const PipelineParams> defaults_;
    std::unique_ptr<score::CoreReplay> replay_;
    std::vector<Prompt> prompts_;
    std::size_t current_ = 0;
    std::optional<Time> last_clock_;
    Time recorded_{0};

    // Of the current prompt.
    PerHand<std::vector<IntentSample>> series_;
    Seconds waited_{0};  // since its start, or the last attempt
};

}  // namespace barehand::calibration
