#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "action/profiles.h"
#include "core/pipeline/pipeline_params.h"

namespace barehand::settings {

/// What the app is given of one hand.
struct Offer {
    enum class Joints { kFiltered, kRaw, kHidden };
    bool enabled = true;
    bool emulate = true;
    Joints joints = Joints::kFiltered;
    bool model_joints = false;  // around a real controller, when the runtime gives none
    bool arm_model = false;     // for a real controller that has no position
    std::vector<std::string_view> preset_cycle;
    std::vector<const Profile*> profiles;  // tried first, in this order, among those that the app suggested

    [[nodiscard]] bool makes_controller() const { return enabled && emulate; }
};

struct Settings {
    PipelineParams pipeline;
    PerHand<Offer> offers;
    /// What the command for the next preset steps through, before it comes back to these.
    std::vector<std::shared_ptr<const Settings>> cycle;
    /// What is wrong with the files that these were made in spite of.
    std::vector<std::string> errors;

    [[nodiscard]] bool enabled() const { return offers[kLeft].enabled || offers[kRight].enabled; }
    [[nodiscard]] bool points_with_gaze() const {
        return std::ranges::any_of(kSides, [&](Side side) {
            return offers[side].enabled && pipeline[side].controller.aim.source == AimParams::Source::kGaze;
        });
    }
    /// Now, or after a command for the next preset.
    [[nodiscard]] bool may_point_with_gaze() const {
        return points_with_gaze() || std::ranges::any_of(cycle, &Settings::points_with_gaze);
    }
};

}  // namespace barehand::settings
