#include "filter/hand_filter.h"

#include <algorithm>

#include "filter/coasting.h"

namespace barehand {

const MovingHand& HandFilter::step(const FilterParams& params, Time now, const HandSample& raw,
                                   const std::optional<Pose>& head) {
    const Seconds dt = now - stepped_at_;
    stepped_at_ = now;
    const bool was_active = hand_.active;
    const bool was_good = quality_ == Quality::kGood;
    const bool has_head = head && is_sound(*head);
    const bool judging = params.enabled && params.quality.enabled;
    const bool sound = raw.active && std::all_of(raw.joints.begin(), raw.joints.end(),
                                                 [](const Joint& joint) { return is_sound(joint.pose); });
    quality_ = sound ? Quality::kGood : raw.active ? Quality::kUnsound : Quality::kMissing;
    Novelty novelty = Novelty::kFresh;
    bool jumped = false;
    if (sound) {
        runtime_sets_tracked_ |= raw.tracked;
        novelty = cadence_.observe(now, raw.joints);
        sample_ = bones_of(raw.joints, smoother_.bones());
    }
    if (sound && judging) {
        if (runtime_sets_tracked_ && !raw.tracked) {
            quality_ = Quality::kUntracked;
        } else if (novelty == Novelty::kFrozen) {
            quality_ = Quality::kFrozen;
        } else if (has_head && cadence_.is_noisy() &&
                   (sample_.position(kWristSlot) - head->position).norm() < 0.1F) {
            quality_ = Quality::kInsideHead;
        } else if (novelty != Novelty::kAwaiting || !was_good) {
            const Judge::Verdict verdict = judge_.assess(now, sample_, novelty == Novelty::kFresh);
            quality_ = verdict.quality;
            jumped = verdict.jumped;
        }
    }
    const Vec3 previous = shown_.position(kWristSlot);
    if (quality_ == Quality::kGood) {
        if (!was_active || jumped || !params.enabled || novelty == Novelty::kResting ||
            now - measured_at_ > from_ms(100)) {
            smoother_.restart(sample_);
            measured_at_ = now;
        } else if (novelty == Novelty::kFresh) {
            smoother_.update(params, sample_, now - measured_at_);
            measured_at_ = now;
        }
        if (was_active && !was_good) {
            recovery_offset_.values = shown_.values - smoother_.bones().values;
            recovery_left_ = 1;
        }
        const bool blending =
            params.enabled && params.recovery.enabled && was_active && dt < params.recovery.blend;
        recovery_left_ = blending ? std::max(recovery_left_ - dt / params.recovery.blend, 0.0F) : 0;
        shown_.values = smoother_.bones().values + recovery_left_ * recovery_offset_.values;
        good_at_ = now;
        hand_.active = true;
        for (std::size_t joint = 0; joint < kJointCount; ++joint) {
            hand_.joints[joint].radius_m = usable_radius_m(raw.joints, joint);
        }
    } else if (was_active && params.enabled && params.coasting.enabled &&
               now - good_at_ <= params.coasting.timeout) {
        shown_ = coast(smoother_.bones(), smoother_.rates(), now - measured_at_);
        if (has_head) {
            shown_.position(kWristSlot) = within_reach(shown_.position(kWristSlot), previous, head->position);
        }
    } else {
        hand_.active = false;
    }
    hand_.tracked = quality_ == Quality::kGood;
    const Joints before = hand_.joints;
    pose_joints(shown_, hand_.joints);
    for (std::size_t joint = 0; joint < kJointCount; ++joint) {
        hand_.velocities[joint] = was_active && hand_.active
                                      ? velocity_between(before[joint].pose, hand_.joints[joint].pose, dt)
                                      : Velocity{};
    }
    return hand_;
}

}  // namespace barehand
