#include "core/filter/hand_filter.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/filter/lanes.h"

namespace barehand {
namespace {

[[gnu::flatten]] bool all_well_formed(const Joints& joints) {
    // Fast path: if the sums over all joints are within the limits for one joint, every joint is. NaN fails.
    Lanes squared_norm_errors(0);
    Eigen::Array4f squared_positions = Eigen::Array4f::Zero();
#pragma GCC unroll 7
    for (const std::size_t first : kJointGroups) {
        const auto pose = [&](int lane) -> const Pose& { return joints[first + lane].pose; };
        const Lanes norm_error =
            into_lanes([&](int lane) { return pose(lane).orientation.coeffs(); }).squaredNorm() - Lanes(1);
        squared_norm_errors += norm_error * norm_error;
        for (int lane = 0; lane < 4; ++lane) {
            squared_positions += padded(pose(lane).position).array().square();
        }
    }
    if (squared_norm_errors.values.sum() < kSquaredNormTolerance * kSquaredNormTolerance &&
        squared_positions.sum() < kMaxPositionM * kMaxPositionM) {
        return true;
    }
    return std::all_of(joints.begin(), joints.end(),
                       [](const Joint& joint) { return is_well_formed_pose(joint.pose); });
}

/// Whether the head moved faster than a head can, which means that the runtime relocalised or was recentred.
bool space_has_jumped(const std::optional<Pose>& head_before, const std::optional<Pose>& head,
                      Seconds elapsed) {
    constexpr float kToleranceM = 0.1F;
    constexpr float kMaxHeadSpeedMps = 5;
    return head_before && head &&
           (head->position - head_before->position).norm() > kToleranceM + kMaxHeadSpeedMps * elapsed.count();
}

void copy_radii(const Joints& from, Joints& to) {
    constexpr float kMaxRadiusM = 0.1F;
#pragma GCC unroll 26
    for (std::size_t joint = 0; joint < kJointCount; ++joint) {
        const float given_m = from[joint].radius_m;
        to[joint].radius_m = given_m > 0 && given_m < kMaxRadiusM ? given_m : usable_radius_m(from, joint);
    }
}

void copy_poses(const Joints& from, Joints& to) {
    // Quaternions that are already unit pass bit for bit.
    constexpr float kUnitTolerance = 1e-5F;
    for (std::size_t joint = 0; joint < kJointCount; ++joint) {
        to[joint].pose = from[joint].pose;
        if (std::abs(to[joint].pose.orientation.squaredNorm() - 1) > kUnitTolerance) {
            to[joint].pose.orientation.normalize();
        }
    }
}

void set_rigid_body_velocities(const Velocity& wrist, MovingHand& hand) {
    for (std::size_t joint = 0; joint < kJointCount; ++joint) {
        const Vec3 lever_arm = hand.joints[joint].pose.position - hand.joints[kWrist].pose.position;
        hand.velocities[joint] = {wrist.linear + wrist.angular.cross(lever_arm), wrist.angular};
    }
}

}  // namespace

const MovingHand& HandFilter::step(const FilterParams& params, Time now, const HandSample& raw,
                                   const std::optional<Pose>& head, const Vec3& origin) {
    const bool well_formed = raw.active && all_well_formed(raw.joints);
    const std::optional<Pose> last_head =
        std::exchange(head_, head && is_well_formed_pose(*head) ? head : std::nullopt);
    // When the whole space has jumped, the filter restarts, so that the hand does not blend across the room.
    const bool was_active =
        hand_.active && !(well_formed && space_has_jumped(last_head, head_, now - stepped_at_));
    runtime_sets_tracked_ = runtime_sets_tracked_ || (well_formed && raw.tracked);
    const auto method = params.enabled ? std::optional(params.method) : std::nullopt;
    const Observation observation{.now = now,
                                  .elapsed = std::max(now - stepped_at_, Time(1)),
                                  .joints = well_formed ? &raw.joints : nullptr,
                                  .head = head_ ? &*head_ : nullptr,
                                  .origin = origin,
                                  .low_confidence = runtime_sets_tracked_ && !raw.tracked,
                                  .continues = was_active && method == method_};
    stepped_at_ = now;

    quality_ = well_formed || observation.continues ? run_method(params, observation) : Quality::kMissing;
    if (raw.active && !well_formed) {
        quality_ = Quality::kMalformed;
    }
    const bool good = quality_ == Quality::kGood;
    if (good) {
        accepted_at_ = now;
        method_ = method;
        copy_radii(raw.joints, hand_.joints);
    }
    hand_.active = good || (was_active && stays_active_without_sample(params, now));
    hand_.tracked = good && !observation.low_confidence;
    post_process(params, observation.elapsed, was_active);
    return hand_;
}

/// Applies the tremor filter, and computes the joints' velocities.
void HandFilter::post_process(const FilterParams& params, Seconds elapsed, bool was_active) {
    const float cutoff_hz =
        params.enabled && params.smoothing.enabled ? params.smoothing.tremor_cutoff_hz : 0;
    const bool blends = was_active && is_blending();
    // The blend bypasses the tremor filter, which would stretch it to a second and make it look like a swing.
    if (blends) {
        tremor_.bypass(five_stages_.blend_displacement());
    }
    if (hand_.active) {
        tremor_.step(cutoff_hz, elapsed, was_active, hand_.joints);
        velocity_estimator_.step(elapsed, hand_);
    }
    if (blends) {
        // With the tremor filter on, use its output's velocity, since the estimated one contains the tremor.
        const Velocity& output = hand_.velocities[kWrist];
        const Velocity damped{output.linear - five_stages_.blend_displacement() / elapsed.count(),
                              output.angular};
        set_rigid_body_velocities(cutoff_hz > 0 ? damped : five_stages_.wrist_velocity(), hand_);
    } else if (!was_active || !hand_.active) {
        hand_.velocities.fill({});
    }
}

void HandFilter::reset() {
    // The other methods restart by themselves when the previous step's hand was inactive.
    five_stages_.reset();
    runtime_sets_tracked_ = false;
    quality_ = Quality::kMissing;
    hand_ = {};
    copy_radii(hand_.joints, hand_.joints);
}

Quality HandFilter::run_method(const FilterParams& params, const Observation& observation) {
    if (params.enabled) {
        switch (params.method) {
            case FilterMethod::kBarehand:
                return five_stages_.step(params, observation, hand_.joints);
            case FilterMethod::kFirstSteps:
                return first_steps_.step(observation, hand_.joints);
            case FilterMethod::kOneEuro:
                return one_euro_.step(params.one_euro, observation, hand_.joints);
        }
    }
    if (observation.joints == nullptr) {
        return Quality::kMissing;
    }
    copy_poses(*observation.joints, hand_.joints);
    return Quality::kGood;
}

bool HandFilter::stays_active_without_sample(const FilterParams& params, Time now) const {
    // Without coasting, the hand goes inactive when the runtime's does, but not for a rejected sample.
    const bool runtime_has_hand = quality_ != Quality::kMissing && quality_ != Quality::kMalformed;
    return params.enabled && (params.coasting.enabled || runtime_has_hand) &&
           now - accepted_at_ <= params.coasting.timeout;
}

}  // namespace barehand
