#include "layer/session/resolver.h"

#include "layer/runtime/xr_structs.h"

namespace barehand::layer {
namespace {

/// How one of the app's spaces is located. By default the runtime is asked.
struct Placement {
    bool is_emulated = false;
    bool is_world_locked = false;
    bool present = false;
    std::optional<PoseSource> source;  // none while no emulated pose is bound to it
    const RealController* on_arm = nullptr;
    const Pose* offset = nullptr;   // set if, and only if, the runtime cannot locate it alone
    XrSpace real = XR_NULL_HANDLE;  // to be located in its place

    [[nodiscard]] bool is_by_layer() const { return offset != nullptr; }
};

const RealController* controller_on_arm(SessionActions& actions, std::size_t action, Scope scope) {
    for (const Side side : kSides) {
        if ((scope == side || scope == kAllSources) && actions.real_controller(side).is_on_arm() &&
            actions.table().spec(action).bound_to[side]) {
            return &actions.real_controller(side);
        }
    }
    return nullptr;
}

Placement placement_of(Session& session, XrSpace space) {
    const auto found = session.spaces.find(space);
    if (found == session.spaces.end()) {
        return {};
    }
    SpaceRecord& record = found->second;
    if (!record.action || !session.actions) {
        return {.is_world_locked = record.is_world_locked};
    }
    std::optional<std::size_t>& action = record.action_index;
    if (!action) {
        action = session.actions->attached().index_of(*record.action);
    }
    const std::optional<Scope> scope = session.actions->scope_of(record.subaction);
    if (!action || !scope) {
        return {};
    }
    const ActionTable::Slot& slot = session.actions->table().slot(*action, *scope);
    const bool is_real_pose = slot.state.active && !slot.pose;
    if (slot.ours && !is_real_pose) {
        return {
            .is_emulated = true, .present = slot.pose_present, .source = slot.pose, .offset = &record.offset};
    }
    const RealController* on_arm = controller_on_arm(*session.actions, *action, *scope);
    if (slot.ours && slot.real_side) {
        if (XrSpace real = session.actions->attached().space_of(*action, *slot.real_side);
            real != XR_NULL_HANDLE) {
            return {.on_arm = on_arm, .offset = &record.offset, .real = real};
        }
    }
    return {.on_arm = on_arm, .offset = on_arm != nullptr ? &record.offset : nullptr};
}

Located locate_emulated(Session& session, const Placement& space, XrTime time) {
    // A hand that has gone keeps its place for the sync that lets go, but not while an app stays from
    // syncing.
    constexpr Seconds kAwaitsSync = from_ms(100);
    if (!space.present || !space.source || !session.is_live()) {
        return {};
    }
    const Timeline& timeline = session.pipeline().timeline();
    if (!timeline.newest().controllers[space.source->side].active &&
        timeline.newest().time - session.actions->synced_at() > kAwaitsSync) {
        return {};
    }
    const auto [motion, tracked] = timeline.pose_at(space.source->side, space.source->kind, Time(time));
    return {attached_to(motion, *space.offset), tracked ? kPoseValid | kPoseTracked : kPoseValid,
            kVelocityValid};
}

Located at_rest(const Pose& pose) { return {{pose}, kPoseValid | kPoseTracked, kVelocityValid}; }

XrResult locate_world_locked(Session& session, XrSpace space, XrTime time, Located& located) {
    // Only the steps would notice that a remembered place has gone out of date.
    const XrResult result = session.is_live() && session.is_healthy()
                                ? session.world().locate_fixed(space, time, located)
                                : session.world().locate(space, time, located);
    // Not every runtime troubles to say that one fixed space does not move in another.
    if (located.velocity_flags != kVelocityValid) {
        located.motion.velocity = {};
        located.velocity_flags = kVelocityValid;
    }
    return result;
}

XrResult locate_placed(Session& session, XrSpace space, const Placement& placement, XrTime time,
                       Located& located) {
    if (placement.is_emulated) {
        located = locate_emulated(session, placement, time);
        return XR_SUCCESS;
    }
    if (placement.is_world_locked) {
        return locate_world_locked(session, space, time, located);
    }
    const bool is_redirected = placement.real != XR_NULL_HANDLE;
    const XrResult result = session.world().locate(is_redirected ? placement.real : space, time, located);
    if (is_redirected) {
        located.motion = attached_to(located.motion, *placement.offset);
    }
    if (placement.on_arm != nullptr) {
        placement.on_arm->add_position(*placement.offset, time, located);
    }
    return result;
}

}  // namespace

bool is_placed_by_layer(Session& session, XrSpace space) {
    return placement_of(session, space).is_by_layer();
}

[[gnu::flatten]] XrResult locate_in_world(Session& session, XrSpace space, XrTime time, Located& located) {
    return locate_placed(session, space, placement_of(session, space), time, located);
}

std::optional<XrResult> locate_in_base(Session& session, XrSpace space, XrSpace base, XrTime time,
                                       Located& located) {
    const Placement of_space = placement_of(session, space);
    const Placement of_base = placement_of(session, base);
    if (!of_space.is_by_layer() && !of_base.is_by_layer()) {
        return std::nullopt;
    }
    session.step_for_query(time);
    // Two spaces on one controller are fixed to each other, whether or not it can be seen.
    if (of_base.source && of_space.source == of_base.source) {
        located = at_rest(inverse(*of_base.offset) * *of_space.offset);
        return XR_SUCCESS;
    }
    Located base_in_world;
    const XrResult base_result = locate_placed(session, base, of_base, time, base_in_world);
    const XrResult result = locate_placed(session, space, of_space, time, located);
    located = relative_to(base_in_world, located);
    return base_result != XR_SUCCESS && XR_SUCCEEDED(result) ? base_result : result;
}

Located reference_space_in(Session& session, XrSpace base, XrTime time) {
    session.step_for_query(time);
    Located base_in_world;
    locate_in_world(session, base, time, base_in_world);
    return relative_to(base_in_world, at_rest(session.world().origin_at(time)));
}

}  // namespace barehand::layer
