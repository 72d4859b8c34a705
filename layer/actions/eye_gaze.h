#pragma once

#include <optional>
#include <vector>

#include "layer/actions/attached_actions.h"
#include "layer/spaces/world.h"

namespace barehand::layer {

/// Reads where the user looks, through XR_EXT_eye_gaze_interaction.
class EyeGaze {
public:
    explicit EyeGaze(const Runtime& runtime) : runtime_(runtime) {}

    /// Call once the session's actions are attached.
    void make_spaces(XrSession session, const Catalog& catalog, const AttachedActions& attached,
                     const ActionTable& table);
    void destroy_handles() const;

    /// Empty during a blink, without permission, and while the runtime does not report the gaze as tracked.
    std::optional<Pose> locate(World& world, const std::optional<Pose>& head, XrTime time) const;
    /// Whether only the layer has bound a profile. Such a profile is hidden from the app.
    [[nodiscard]] bool is_own_profile(XrPath profile) const {
        return !is_bound_by_app_ && profile == runtime_.eye_profile;
    }

private:
    const Runtime& runtime_;
    std::vector<XrSpace> spaces_;  // the probe's, then those of the app's actions that may outrank it
    bool is_bound_by_app_ = false;
};

}  // namespace barehand::layer
