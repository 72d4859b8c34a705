#include "core/controller/handle_grip.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace barehand {
namespace {

using Owner = HandleParams::Owner;

struct Segment {
    Vec3 from;
    Vec3 to;

    [[nodiscard]] Vec3 at(float along) const { return from + along * (to - from); }

    /// The parameter, from 0 to 1, of the segment's point that is nearest to `point`.
    [[nodiscard]] float project(const Vec3& point) const {
        const float squared_length = (to - from).squaredNorm();
        return squared_length > 0 ? std::clamp((point - from).dot(to - from) / squared_length, 0.0F, 1.0F)
                                  : 0;
    }

    /// Approximates the distance between two segments by alternating projections.
    [[nodiscard]] float distance_to(const Segment& other) const {
        Vec3 theirs = other.at(0.5F);
        Vec3 ours = from;
        for (int iteration = 0; iteration < 8; ++iteration) {
            ours = at(project(theirs));
            theirs = other.at(other.project(ours));
        }
        return (ours - theirs).norm();
    }
};

std::optional<Motion> owner_of(const HandleParams& handle, const Scene& scene,
                               const VirtualController& other) {
    if (handle.owner == Owner::kOtherHand) {
        return other.active ? std::optional(other.poses[kGripPose]) : std::nullopt;
    }
    const std::optional<Pose> frame = handle.owner == Owner::kBody ? scene.torso : scene.room;
    return frame ? std::optional(Motion{*frame}) : std::nullopt;
}

Segment segment_of(const HandleParams& handle, Side side, const Pose& owner) {
    const Anchor anchor = handle.owner == Owner::kRoom ? Anchor::kRoom : Anchor::kBody;
    return {owner * mirrored_in(anchor, side, handle.from_m), owner * mirrored_in(anchor, side, handle.to_m)};
}

/// The distance from the handle to the hand's extrapolated path, so that a fast grab does not miss.
float grab_distance_m(const HandleParams& handle, Side side, const Motion& owner, const Motion& grip) {
    const Vec3 travel = (grip.velocity.linear - owner.velocity.linear) * handle.grab_path_time.count();
    return segment_of(handle, side, owner.pose)
        .distance_to({grip.pose.position - travel, grip.pose.position + travel});
}

/// Rotates a two-handed tool about its owner's grip until `held_point` is in line with the supporting hand.
void aim_tool(const Vec3& held_point, const Vec3& support, float weight, VirtualController& owner) {
    const Vec3 pivot = owner.poses[kGripPose].pose.position;
    const Quat turn = Quat::Identity().slerp(weight, shortest_arc(held_point - pivot, support - pivot));
    const Pose one_handed = owner.poses[kAimPose].pose;
    displace(owner, {turn, pivot - turn * pivot});
    owner.poses[kAimPose].pose =
        interpolate(one_handed, {look_along(support - pivot, Vec3::UnitY()), pivot}, weight);
}

}  // namespace

void HandleGrip::set_params(std::span<const HandleParams> handles, std::span<const HandleParams> previous) {
    std::vector<State> states(handles.size());
    std::optional<std::size_t> held;
    for (std::size_t index = 0; index < handles.size(); ++index) {
        for (std::size_t old = 0; old < previous.size(); ++old) {
            if (handles[index].name == previous[old].name && handles[index].axis == previous[old].axis) {
                states[index] = states_[old];
                held = handle_ == old ? std::optional(index) : held;
            }
        }
    }
    states_ = std::move(states);
    handle_ = held;
    holding_ = holding_ && held;
}

void HandleGrip::update_grab(std::span<const HandleParams> handles, const Scene& scene,
                             std::span<const GestureOutput> gestures, bool allowed, bool is_supported,
                             VirtualController& own, const VirtualController& other) {
    const Motion& grip = own.poses[kGripPose];
    // A handle that springs back acts as a stick, so it is released when tracking is lost.
    holding_ = holding_ && allowed && gestures[handles[*handle_].gesture].on &&
               owner_of(handles[*handle_], scene, other) &&
               !(handles[*handle_].springs_back && scene.intent.presence.is_lost());
    const bool was_holding = holding_;
    float nearest_m = std::numeric_limits<float>::max();
    for (std::size_t index = 0; index < handles.size(); ++index) {
        const HandleParams& handle = handles[index];
        const bool on = gestures[handle.gesture].presses();
        const bool grabs = !std::exchange(states_[index].gesture_was_on, on) && on && allowed &&
                           !was_holding && !(is_supported && handle.owner == Owner::kOtherHand);
        const std::optional<Motion> owner = grabs ? owner_of(handle, scene, other) : std::nullopt;
        if (const float distance_m = owner ? grab_distance_m(handle, scene.side, *owner, grip) : nearest_m;
            distance_m <= handle.grab_radius_m && distance_m < nearest_m) {
            nearest_m = distance_m;
            holding_ = true;
            handle_ = index;
            along_ = segment_of(handle, scene.side, owner->pose).project(grip.pose.position);
        }
    }
    for (std::size_t index = 0; index < handles.size(); ++index) {
        const HandleParams& handle = handles[index];
        float& value = states_[index].axis_value;
        if (holding_ && handle_ == index && handle.slides && own.tracked) {
            along_ = segment_of(handle, scene.side, owner_of(handle, scene, other)->pose)
                         .project(grip.pose.position);
            value = handle.axis_min + along_ * (1 - handle.axis_min);
        } else if (handle.springs_back && !(holding_ && handle_ == index)) {
            value = 0;
        }
        if (allowed && handle.axis != kNoControl) {
            own.channels[handle.axis] = max_magnitude(own.channels[handle.axis], value);
        }
    }
}

void HandleGrip::move_poses(std::span<const HandleParams> handles, const Scene& scene, Seconds elapsed,
                            VirtualController& own, VirtualController& other) {
    constexpr Seconds kBlendTime = from_ms(100);
    blend_weight_ = std::clamp(blend_weight_ + (holding_ ? elapsed : -elapsed) / kBlendTime, 0.0F, 1.0F);
    if (!handle_ || blend_weight_ == 0 || !own.active || !owner_of(handles[*handle_], scene, other)) {
        return;
    }
    const HandleParams& handle = handles[*handle_];
    const auto held_point = [&] {
        return segment_of(handle, scene.side, owner_of(handle, scene, other)->pose).at(along_);
    };
    const Vec3 hand = own.poses[kGripPose].pose.position;
    if (handle.owner == Owner::kOtherHand && handle.aims_other_hand) {
        aim_tool(held_point(), hand, smoothstep(blend_weight_), other);
    }
    if (handle.pins) {
        displace(own, {Quat::Identity(), smoothstep(blend_weight_) * (held_point() - hand)});
    }
}

bool HandleGrip::holds_other_hand(std::span<const HandleParams> handles) const {
    return holding_ && handles[*handle_].owner == Owner::kOtherHand;
}

}  // namespace barehand
