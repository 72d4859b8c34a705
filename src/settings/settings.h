#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "action/profiles.h"
#include "core/pipeline/pipeline_params.h"

namespace barehand::settings {

/// What is drawn in the headset for one hand.
struct DisplayOptions {
    enum class Hands { kNever, kAwake, kAlways };
    bool enabled = true;
    bool notices = true;
    bool marks = true;
    Hands hands = Hands::kNever;
};

/// What the layer exposes to the app for one hand.
struct HandExposure {
    enum class Joints { kFiltered, kRaw, kHidden };
    bool enabled = true;
    bool emulate = true;
    bool sounds = false;
    Joints joints = Joints::kFiltered;
    bool model_joints = false;  // Synthesize joints around a real controller that has none.
    bool arm_model = false;     // Position a real controller that reports only orientation.
    std::vector<std::string_view> preset_cycle;
    std::vector<const Profile*> profiles;  // Preferred in this order, among those that the app suggested.

    [[nodiscard]] bool makes_controller() const { return enabled && emulate; }
};

/// A loaded configuration, in SI units and ready for the layer to use.
struct Settings {
    PipelineParams pipeline;
    PerHand<HandExposure> exposures;
    PerHand<DisplayOptions> display;
    std::vector<std::string> presets;  // Those in effect, in the order of merging.
    /// The settings that the next_preset command steps through, before it returns to these.
    std::vector<std::shared_ptr<const Settings>> cycle;
    /// The errors in files that were skipped or replaced while these settings were loaded.
    std::vector<std::string> errors;
    std::vector<std::string> warnings;  // Of keys that have no effect.

    [[nodiscard]] bool enabled() const { return exposures[kLeft].enabled || exposures[kRight].enabled; }
    [[nodiscard]] bool has_display() const {
        return enabled() && display[kLeft].enabled && display[kRight].enabled;
    }
    [[nodiscard]] bool points_with_gaze() const {
        return std::ranges::any_of(kSides, [&](Side side) {
            return exposures[side].enabled &&
                   pipeline[side].controller.aim.source == AimParams::Source::kGaze;
        });
    }
    /// Whether a hand aims by the gaze now, or would after a next_preset command.
    [[nodiscard]] bool may_point_with_gaze() const {
        return points_with_gaze() || std::ranges::any_of(cycle, &Settings::points_with_gaze);
    }
};

/// The first of one load's errors or warnings that an earlier load did not have, or null.
inline const std::string* first_new(const std::vector<std::string>& now,
                                    const std::vector<std::string>& before) {
    const auto found = std::ranges::find_if(
        now, [&](const std::string& text) { return std::ranges::count(before, text) == 0; });
    return found != now.end() ? &*found : nullptr;
}

}  // namespace barehand::settings
