#include "layer/resolver.h"

#include "layer/xr_structs.h"

namespace barehand::layer {
namespace {

Located locate_emulated(Session& session, const EmulatedSpace& space, XrTime time) {
    if (!space.active || !space.source || !session.is_live()) {
        return {};
    }
    const auto [motion, tracked] =
        session.pipeline().timeline().pose_at(space.source->side, space.source->kind, Time(time));
    return {attached_to(motion, space.offset), tracked ? kPoseValid | kPoseTracked : kPoseValid,
            kVelocityValid};
}

Located at_rest(const Pose& pose) { return {{pose}, kPoseValid | kPoseTracked, kVelocityValid}; }

}  // namespace

std::optional<EmulatedSpace> emulation_of(Session& session, XrSpace space) {
    const auto found = session.spaces.find(space);
    if (found == session.spaces.end() || !found->second.action || !session.actions) {
        return std::nullopt;
    }
    const SpaceRecord& record = found->second;
    const std::optional<std::size_t> action = session.actions->attached().index_of(*record.action);
    const std::optional<Scope> scope = session.actions->scope_of(record.subaction);
    if (!action || !scope) {
        return std::nullopt;
    }
    const ActionTable::Slot& slot = session.actions->table().slot(*action, *scope);
    const bool is_real_pose = slot.state.active && !slot.pose;
    return slot.ours && !is_real_pose
               ? std::optional(EmulatedSpace{slot.pose, slot.state.active, record.offset})
               : std::nullopt;
}

XrResult locate_in_world(Session& session, XrSpace space, XrTime time, Located& located) {
    if (const std::optional<EmulatedSpace> emulated = emulation_of(session, space)) {
        located = locate_emulated(session, *emulated, time);
        return XR_SUCCESS;
    }
    const XrResult result = session.world().locate(space, time, located);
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

XrResult locate_in_base(Session& session, XrSpace space, XrSpace base, XrTime time, Located& located) {
    session.step_for_query();
    if (const std::optional<EmulatedSpace> emulated_base = emulation_of(session, base);
        emulated_base && emulated_base->source) {
        // Two spaces on one controller are fixed to each other, whether or not it can be seen.
        if (const std::optional<EmulatedSpace> emulated = emulation_of(session, space);
            emulated && emulated->source == emulated_base->source) {
            located = at_rest(inverse(emulated_base->offset) * emulated->offset);
            return XR_SUCCESS;
        }
    }
    Located base_in_world;
    const XrResult base_result = locate_in_world(session, base, time, base_in_world);
    const XrResult result = locate_in_world(session, space, time, located);
    located = relative_to(base_in_world, located);
    return base_result != XR_SUCCESS && XR_SUCCEEDED(result) ? base_result : result;
}

Located reference_space_in(Session& session, XrSpace base, XrTime time) {
    session.step_for_query();
    Located base_in_world;
    locate_in_world(session, base, time, base_in_world);
    return relative_to(base_in_world, at_rest(session.world().origin_at(time)));
}

}  // namespace barehand::layer
