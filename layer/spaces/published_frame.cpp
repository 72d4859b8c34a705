#include "layer/spaces/published_frame.h"

#include "layer/runtime/xr_structs.h"

namespace barehand::layer {

const AppSpace& PublishedFrame::Contents::find(XrSpace space) const {
    static const AppSpace unknown;
    const auto found = spaces.find(space);
    return found != spaces.end() ? found->second : unknown;
}

Located PublishedFrame::Contents::locate_emulated(const AppSpace& space, XrTime time) const {
    // A lost hand keeps its last pose until the sync that releases its buttons, unless the app stops syncing.
    constexpr Seconds kLongestWaitForSync = from_ms(100);
    const std::optional<PoseSource>& source = space.placement.source;
    if (!space.placement.was_hand_present || !source || poses.empty() ||
        (!poses.is_active(source->side) && poses.newest_time() - synced_at > kLongestWaitForSync)) {
        return {};
    }
    const auto [motion, tracked] = poses.pose_at(source->side, source->kind, Time(time));
    return {attached_to(motion, space.offset), tracked ? kPoseValid | kPoseTracked : kPoseValid,
            kVelocityValid};
}

bool PublishedFrame::is_placed_by_layer(XrSpace space) const {
    const std::lock_guard lock(mutex_);
    return contents_.find(space).placement.is_by_layer();
}

Located PublishedFrame::locate_reference_space(const World& world, XrSpace base, XrTime time) const {
    std::unique_lock lock(mutex_);
    const AppSpace space = contents_.find(base);
    const Pose origin = contents_.origin.at(time);
    if (space.placement.is_emulated) {
        return relative_to(contents_.locate_emulated(space, time), at_rest(origin));
    }
    const PerHand<std::optional<ArmPosition>> arms = contents_.arms;
    lock.unlock();

    Located base_in_world;
    world.locate_uncached(space.space_to_locate(base), time, origin, base_in_world);
    space.complete(arms, time, base_in_world);
    return relative_to(base_in_world, at_rest(origin));
}

}  // namespace barehand::layer
