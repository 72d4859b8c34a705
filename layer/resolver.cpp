#include "layer/resolver.h"

#include "layer/xr_structs.h"

namespace barehand::layer {
namespace {

/// What is behind an action space that the runtime cannot locate.
struct Placement {
    std::optional<PoseSource> source;  // none while no emulated pose is bound to it
    bool present = false;
    const RealController* on_arm = nullptr;
    Pose offset;
    XrSpace real = XR_NULL_HANDLE;  // to be located in its place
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

std::optional<Placement> placement_of(Session& session, XrSpace space) {
    const auto found = session.spaces.find(space);
    if (found == session.spaces.end() || !found->second.action || !session.actions) {
        return std::nullopt;
    }
    SpaceRecord& record = found->second;
    std::optional<std::size_t>& action = record.action_index;
    if (!action) {
        action = session.actions->attached().index_of(*record.action);
    }
    const std::optional<Scope> scope = session.actions->scope_of(record.subaction);
    if (!action || !scope) {
        return std::nullopt;
    }
    const ActionTable::Slot& slot = session.actions->table().slot(*action, *scope);
    const bool is_real_pose = slot.state.active && !slot.pose;
    if (slot.ours && !is_real_pose) {
        return Placement{slot.pose, slot.pose_present, nullptr, record.offset};
    }
    const RealController* on_arm = controller_on_arm(*session.actions, *action, *scope);
    if (slot.ours && slot.real_side) {
        if (XrSpace real = session.actions->attached().space_of(*action, *slot.real_side);
            real != XR_NULL_HANDLE) {
            return Placement{.on_arm = on_arm, .offset = record.offset, .real = real};
        }
    }
    return on_arm != nullptr ? std::optional(Placement{.on_arm = on_arm, .offset = record.offset})
                             : std::nullopt;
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
    return {attached_to(motion, space.offset), tracked ? kPoseValid | kPoseTracked : kPoseValid,
            kVelocityValid};
}

Located at_rest(const Pose& pose) { return {{pose}, kPoseValid | kPoseTracked, kVelocityValid}; }

XrResult locate_placed(Session& session, XrSpace space, const std::optional<Placement>& placement,
                       XrTime time, Located& located) {
    const bool is_redirected = placement && placement->real != XR_NULL_HANDLE;
    if (placement && placement->on_arm == nullptr && !is_redirected) {
        located = locate_emulated(session, *placement, time);
        return XR_SUCCESS;
    }
    const XrResult result = session.world().locate(is_redirected ? placement->real : space, time, located);
    if (is_redirected) {
        located.motion = attached_to(located.motion, placement->offset);
    }
    if (placement && placement->on_arm != nullptr) {
        placement->on_arm->add_position(placement->offset, time, located);
    }
    // Not every runtime troubles to say that one fixed space does not move in another.
    if (located.velocity_flags != kVelocityValid) {
        const auto record = session.spaces.find(space);
        if (record != session.spaces.end() && record->second.is_world_locked) {
            located.motion.velocity = {};
            located.velocity_flags = kVelocityValid;
        }
    }
    return result;
}

}  // namespace

bool is_placed_by_layer(Session& session, XrSpace space) { return placement_of(session, space).has_value(); }

XrResult locate_in_world(Session& session, XrSpace space, XrTime time, Located& located) {
    return locate_placed(session, space, placement_of(session, space), time, located);
}

XrResult locate_in_base(Session& session, XrSpace space, XrSpace base, XrTime time, Located& located) {
    session.step_for_query(time);
    const std::optional<Placement> of_space = placement_of(session, space);
    const std::optional<Placement> of_base = placement_of(session, base);
    // Two spaces on one controller are fixed to each other, whether or not it can be seen.
    if (of_space && of_base && of_base->source && of_space->source == of_base->source) {
        located = at_rest(inverse(of_base->offset) * of_space->offset);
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
