#include "filter/five_stages.h"

#include <algorithm>

#include "filter/coasting.h"

namespace barehand {
namespace {

/// After this long, what was known of the hand's motion says nothing about its next sample.
constexpr Seconds kMotionForgottenAfter = from_ms(120);

}  // namespace

Quality FiveStages::step(const FilterParams& params, const Observation& seen, Joints& joints) {
    if (!seen.continues) {
        judge_ = {};
        recovery_left_ = 0;
    }
    Quality quality = Quality::kMissing;
    jumped_ = false;
    if (seen.joints != nullptr) {
        const Novelty novelty = cadence_.observe(seen.now, *seen.joints);
        const Bones sample = bones_of(*seen.joints, smoother_.bones());
        Judge::Verdict verdict;
        if (params.quality.enabled) {
            verdict = assess(seen, sample, novelty);
        } else {
            judge_ = {};
        }
        quality = verdict.quality;
        jumped_ = verdict.jumped;
        if (quality == Quality::kGood) {
            follow(params, seen, sample, novelty, verdict.jumped);
        }
    }
    if (quality != Quality::kGood) {
        if (!seen.continues) {
            return quality;
        }
        coast(params, seen);
    }
    pose_joints(shown_, joints);
    return quality;
}

bool FiveStages::is_blending() const {
    // A flicker leaves a far smaller offset. A quaternion changes by about half the angle.
    constexpr float kNoticeableM = from_mm(5);
    constexpr float kNoticeableTurn = from_degrees(5) / 2;
    return recovery_left_ > 0 && (recovery_offset_.position(kWristSlot).norm() > kNoticeableM ||
                                  recovery_offset_.values.cwiseAbs().maxCoeff() > kNoticeableTurn);
}

Judge::Verdict FiveStages::assess(const Observation& seen, const Bones& sample, Novelty novelty) {
    if (seen.guessed) {
        return {Quality::kUntracked};
    }
    if (novelty == Novelty::kFrozen) {
        return {Quality::kFrozen};
    }
    // An exact source may put the hand wherever it likes.
    if (cadence_.is_noisy() && seen.wrist_is_inside_head()) {
        return {Quality::kInsideHead};
    }
    if (novelty == Novelty::kAwaiting && seen.continues && basis_ != Basis::kCoasted) {
        return {Quality::kGood};
    }
    return judge_.assess(seen.now, sample);
}

void FiveStages::follow(const FilterParams& params, const Observation& seen, const Bones& sample,
                        Novelty novelty, bool jumped) {
    const bool blends = params.recovery.enabled && seen.continues && seen.elapsed < params.recovery.blend;
    const bool guess_ends =
        basis_ == Basis::kCoasted || (basis_ == Basis::kAwaiting && novelty == Novelty::kResting);
    if (blends && guess_ends) {
        Bones last_seen = smoother_.bones();
        last_seen.values += recovery_left_ * recovery_offset_.values;
        recovery_offset_ = borne_out(carried_on(params.coasting.enabled, seen), last_seen, sample);
    }

    const Seconds unmeasured = seen.now - measured_at_;
    const bool restarts =
        !seen.continues || jumped || novelty == Novelty::kResting || unmeasured > kMotionForgottenAfter;
    const bool awaits = !restarts && novelty != Novelty::kFresh && basis_ != Basis::kCoasted;
    if (restarts) {
        smoother_.restart(sample);
    } else if (!awaits) {
        smoother_.update(params, sample, unmeasured);
    }
    basis_ = awaits ? Basis::kAwaiting : Basis::kMeasured;
    measured_at_ = awaits ? measured_at_ : seen.now;

    if (blends && guess_ends) {
        recovery_offset_.values -= smoother_.bones().values;
        recovery_left_ = 1;
    }
    recovery_left_ = blends ? std::max(recovery_left_ - seen.elapsed / params.recovery.blend, 0.0F) : 0;
    shown_ = awaits && params.smoothing.enabled ? filled_in(seen) : smoother_.bones();
    if (recovery_left_ > 0) {
        shown_.values += recovery_left_ * recovery_offset_.values;
    }
}

void FiveStages::coast(const FilterParams& params, const Observation& seen) {
    shown_ = carried_on(params.coasting.enabled, seen);
    basis_ = Basis::kCoasted;
}

/// The hand while the tracker repeats itself, as a slow one does all the time and a stalling one for a
/// moment.
Bones FiveStages::filled_in(const Observation& seen) const {
    constexpr float kSlowInFrames = 1.15F;
    const Seconds period = cadence_.mean_period();
    const bool is_slow = period > kSlowInFrames * seen.elapsed;
    return extrapolate(smoother_.bones(),
                       is_slow ? smoother_.trend_between_samples(period) : smoother_.trend(),
                       seen.now - measured_at_);
}

/// The shown hand one step on, with no new sample. A blend that was under way pauses.
Bones FiveStages::carried_on(bool moving, const Observation& seen) const {
    if (!moving) {
        return shown_;
    }
    Bones bones = extrapolate(smoother_.bones(), smoother_.trend(), seen.now - measured_at_);
    bones.values += recovery_left_ * recovery_offset_.values;
    if (seen.head != nullptr) {
        bones.position(kWristSlot) =
            within_reach(bones.position(kWristSlot), shown_.position(kWristSlot), seen.head->position);
    }
    return bones;
}

}  // namespace barehand
