#include "core/filter/hand_filter.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/filter/lanes.h"

namespace barehand {
namespace {

[[gnu::flatten]] bool all_sound(const Joints& joints) {
    // Sums over the whole hand are quick, and pass every usual one. NaN fails them.
    Lanes misses(0);
    Eigen::Array4f reaches = Eigen::Array4f::Zero();
#pragma GCC unroll 7
    for (const std::size_t first : kJointGroups) {
        const auto pose = [&](int lane) -> const Pose& { return joints[first + lane].pose; };
        const Lanes miss =
            into_lanes([&](int lane) { return pose(lane).orientation.coeffs(); }).squaredNorm() - Lanes(1);
        misses += miss * miss;
        for (int lane = 0; lane < 4; ++lane) {
            reaches += padded(pose(lane).position).array().square();
        }
    }
    if (misses.values.sum() < kSquaredNormSlack * kSquaredNormSlack &&
        reaches.sum() < kFarthestSoundM * kFarthestSoundM) {
        return true;
    }
    return std::all_of(joints.begin(), joints.end(), [](const Joint& joint) { return is_sound(joint.pose); });
}

/// No head moves this fast: the runtime has found its place in the room again, or has been recentred.
bool space_has_jumped(const std::optional<Pose>& head_before, const std::optional<Pose>& head,
                      Seconds elapsed) {
    constexpr float kSlackM = 0.1F;
    constexpr float kTopSpeedMps = 5;
    return head_before && head &&
           (head->position - head_before->position).norm() > kSlackM + kTopSpeedMps * elapsed.count();
}

void copy_radii(const Joints& from, Joints& to) {
    constexpr float kLargestRadiusM = 0.1F;
#pragma GCC unroll 26
    for (std::size_t joint = 0; joint < kJointCount; ++joint) {
        const float given_m = from[joint].radius_m;
        to[joint].radius_m =
            given_m > 0 && given_m < kLargestRadiusM ? given_m : usable_radius_m(from, joint);
    }
}

void copy_poses(const Joints& from, Joints& to) {
    // Quaternions that are already unit pass bit for bit.
    constexpr float kRounding = 1e-5F;
    for (std::size_t joint = 0; joint < kJointCount; ++joint) {
        to[joint].pose = from[joint].pose;
        if (std::abs(to[joint].pose.orientation.squaredNorm() - 1) > kRounding) {
            to[joint].pose.orientation.normalize();
        }
    }
}

void move_rigidly(const Velocity& wrist, MovingHand& hand) {
    for (std::size_t joint = 0; joint < kJointCount; ++joint) {
        const Vec3 arm = hand.joints[joint].pose.position - hand.joints[kWrist].pose.position;
        hand.velocities[joint] = {wrist.linear + wrist.angular.cross(arm), wrist.angular};
    }
}

}  // namespace

const MovingHand& HandFilter::step(const FilterParams& params, Time now, const HandSample& raw,
                                   const std::optional<Pose>& head, const Vec3& origin) {
    const bool sound = raw.active && all_sound(raw.joints);
    const std::optional<Pose> last_head = std::exchange(head_, head && is_sound(*head) ? head : std::nullopt);
    // A hand that has gone along with the whole space is taken where it is, with no blend across the room.
    const bool was_active = hand_.active && !(sound && space_has_jumped(last_head, head_, now - stepped_at_));
    runtime_sets_tracked_ = runtime_sets_tracked_ || (sound && raw.tracked);
    const auto method = params.enabled ? std::optional(params.method) : std::nullopt;
    const Observation seen{.now = now,
                           .elapsed = std::max(now - stepped_at_, Time(1)),
                           .joints = sound ? &raw.joints : nullptr,
                           .head = head_ ? &*head_ : nullptr,
                           .origin = origin,
                           .guessed = runtime_sets_tracked_ && !raw.tracked,
                           .continues = was_active && method == method_};
    stepped_at_ = now;

    quality_ = sound || seen.continues ? run_method(params, seen) : Quality::kMissing;
    if (raw.active && !sound) {
        quality_ = Quality::kUnsound;
    }
    const bool good = quality_ == Quality::kGood;
    if (good) {
        good_at_ = now;
        method_ = method;
        copy_radii(raw.joints, hand_.joints);
    }
    hand_.active = good || (was_active && outlives_bad_sample(params, now));
    hand_.tracked = good && !seen.guessed;
    finish_pose(params, seen.elapsed, was_active);
    return hand_;
}

/// Damps a tremor, and gives the joints their velocities.
void HandFilter::finish_pose(const FilterParams& params, Seconds elapsed, bool was_active) {
    const float cutoff_hz =
        params.enabled && params.smoothing.enabled ? params.smoothing.tremor_cutoff_hz : 0;
    const bool blends = was_active && is_blending();
    // Damped, the way to where a hand was found would last a second, and pass for a swing.
    if (blends) {
        tremor_.pass(five_stages_.relocation());
    }
    if (hand_.active) {
        tremor_.step(cutoff_hz, elapsed, was_active, hand_.joints);
        velocities_.step(elapsed, hand_);
    }
    if (blends) {
        // The measured velocity would bring a tremor back.
        const Velocity& shown = hand_.velocities[kWrist];
        const Velocity damped{shown.linear - five_stages_.relocation() / elapsed.count(), shown.angular};
        move_rigidly(cutoff_hz > 0 ? damped : five_stages_.wrist_velocity(), hand_);
    } else if (!was_active || !hand_.active) {
        hand_.velocities.fill({});
    }
}

void HandFilter::reset() {
    // The methods start afresh by themselves on a hand that was not active.
    five_stages_.reset();
    runtime_sets_tracked_ = false;
    quality_ = Quality::kMissing;
    hand_ = {};
    copy_radii(hand_.joints, hand_.joints);
}

Quality HandFilter::run_method(const FilterParams& params, const Observation& seen) {
    if (params.enabled) {
        switch (params.method) {
            case FilterMethod::kBarehand:
                return five_stages_.step(params, seen, hand_.joints);
            case FilterMethod::kFirstSteps:
                return first_steps_.step(seen, hand_.joints);
            case FilterMethod::kOneEuro:
                return one_euro_.step(params.one_euro, seen, hand_.joints);
        }
    }
    if (seen.joints == nullptr) {
        return Quality::kMissing;
    }
    copy_poses(*seen.joints, hand_.joints);
    return Quality::kGood;
}

bool HandFilter::outlives_bad_sample(const FilterParams& params, Time now) const {
    // Without coasting the hand goes when the runtime's does, but a refused sample does not make it flicker.
    const bool runtime_has_hand = quality_ != Quality::kMissing && quality_ != Quality::kUnsound;
    return params.enabled && (params.coasting.enabled || runtime_has_hand) &&
           now - good_at_ <= params.coasting.timeout;
}

}  // namespace barehand
