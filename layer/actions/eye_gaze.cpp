#include "layer/actions/eye_gaze.h"

#include "layer/runtime/xr_structs.h"

namespace barehand::layer {

void EyeGaze::make_spaces(XrSession session, const Catalog& catalog, const AttachedActions& attached,
                          const ActionTable& table) {
    const auto found = catalog.suggestions().find(runtime_.eye_profile);
    if (found == catalog.suggestions().end()) {
        return;
    }
    is_bound_by_app_ = !found->second.bindings.empty();
    if (!runtime_.reads_eyes) {
        return;
    }
    const auto add = [&](XrAction action) {
        if (XrSpace space = XR_NULL_HANDLE;
            action != XR_NULL_HANDLE &&
            space_on_demand(runtime_, session, space, action, XR_NULL_PATH) != XR_NULL_HANDLE) {
            spaces_.push_back(space);
        }
    };
    add(found->second.probe.eyes);
    for (const SuggestedBinding& binding : found->second.bindings) {
        const std::optional<std::size_t> action = attached.index_of(*binding.action);
        // An action that is also bound to a hand might give the hand's pose instead.
        if (action && !binding.action->destroyed && binding.action->type == ActionType::kPose &&
            table.spec(*action).bound_to == PerHand<bool>{}) {
            add(binding.action->handle);
        }
    }
}

void EyeGaze::destroy_handles() const {
    for (XrSpace space : spaces_) {
        runtime_.destroy(space);
    }
}

std::optional<Pose> EyeGaze::locate(World& world, const std::optional<Pose>& head, XrTime time) const {
    for (XrSpace space : spaces_) {
        Located eyes;
        if (XR_FAILED(world.locate(space, time, eyes)) ||
            !has_all(eyes.flags, XR_SPACE_LOCATION_ORIENTATION_TRACKED_BIT)) {
            continue;
        }
        if (has_all(eyes.flags, kPoseValid)) {
            return eyes.motion.pose;
        }
        if (head) {
            return Pose{eyes.motion.pose.orientation, head->position};
        }
    }
    return std::nullopt;
}

}  // namespace barehand::layer
