#include "core/filter/five_stages.h"

#include <algorithm>
#include <utility>

#include "core/filter/coasting.h"
#include "core/filter/recovery.h"
#include "core/filter/smoothing.h"
#include "core/filter/stillness.h"

namespace barehand {

struct FiveStages::Stages {
    QualityCheck quality;
    Smoothing smoothing;
    Stillness stillness;
    Recovery recovery;
};

FiveStages::FiveStages(const Tuning& tuning) : tuning_(&tuning), stages_(std::make_unique<Stages>()) {}
FiveStages::FiveStages(FiveStages&& other) noexcept = default;
FiveStages& FiveStages::operator=(FiveStages&& other) noexcept = default;
FiveStages::~FiveStages() = default;

void FiveStages::reset() {
    *stages_ = {};
    verdict_ = {};
    measured_at_ = stepped_at_ = {};
    resting_ = relocating_ = false;
    shown_ = {};
}

bool FiveStages::is_blending() const { return is_good() && stages_->recovery.is_blending(); }

Vec3 FiveStages::relocation() const { return relocating_ ? stages_->recovery.wrist_shift() : Vec3::Zero(); }

Quality FiveStages::step(const FilterParams& params, const Observation& seen, Joints& joints) {
    if (!seen.continues) {
        stages_->quality.forget_hand();
        stages_->recovery = {};
    }
    const bool was_good = seen.continues && is_good();
    const bool was_measured = was_good && measured_at_ == stepped_at_;
    stepped_at_ = seen.now;
    if (seen.joints == nullptr) {
        verdict_ = {};
    } else {
        const Bones sample = bones_of(*seen.joints, stages_->smoothing.estimate());
        verdict_ = stages_->quality.assess(params.quality, seen, sample, was_good);
        const bool is_resting = verdict_.novelty == Novelty::kResting;
        if (is_good() && seen.continues && (!was_good || (is_resting && !was_measured))) {
            const Bones last_measured = stages_->stillness.held();
            const Bones guessed = guess(params, seen);
            relocating_ = measure(params, seen, sample);
            stages_->recovery.begin(last_measured, guessed, stages_->stillness.held());
        } else if (is_good() && (!was_good || verdict_.novelty != Novelty::kAwaiting)) {
            measure(params, seen, sample);
        }
    }
    if (is_good()) {
        stages_->recovery.fade(params.recovery, seen.elapsed);
    } else if (!seen.continues) {
        return verdict_.quality;
    }
    if (measured_at_ == seen.now) {
        // Eigen would copy this in three times the instructions.
        std::copy_n(stages_->stillness.held().values.data(), shown_.values.size(), shown_.values.data());
        stages_->recovery.apply(shown_);
    } else {
        shown_ = guess(params, seen);
    }
    pose_joints(shown_, joints);
    return verdict_.quality;
}

bool FiveStages::measure(const FilterParams& params, const Observation& seen, const Bones& sample) {
    // After this long, what was known of the hand's motion says nothing about its next sample.
    constexpr Seconds kMotionForgottenAfter = from_ms(120);
    constexpr Seconds kShortestInterval = from_ms(1);
    const Seconds interval = std::max<Seconds>(seen.now - measured_at_, kShortestInterval);
    measured_at_ = seen.now;
    // A source that has stood exactly still has no noise to take out of its next sample.
    const bool was_resting = std::exchange(resting_, verdict_.novelty == Novelty::kResting);
    if (!seen.continues || verdict_.jumped || resting_ || was_resting || interval > kMotionForgottenAfter) {
        stages_->smoothing.restart(sample);
        stages_->stillness.restart(sample);
        return true;
    }
    stages_->smoothing.update(params.smoothing, *tuning_, sample, interval);
    stages_->stillness.update(params, *tuning_, stages_->smoothing.estimate(), interval);
    return false;
}

/// How much of a part's last rate is its own motion: none of a resting part's noise, and none of a glitch.
float FiveStages::rate_share(std::size_t part) const {
    return stages_->smoothing.is_calm(part) ? stages_->stillness.openness(part) : 0;
}

/// The hand at a step that has no new sample: between a slow tracker's samples, or while it is lost.
Bones FiveStages::guess(const FilterParams& params, const Observation& seen) const {
    const bool awaits_sample = is_good() && verdict_.novelty == Novelty::kAwaiting;
    if (!awaits_sample && !params.coasting.enabled) {
        return shown_;
    }
    Bones rates;
    for_each_part(*tuning_, [&](const auto& part) {
        // A slow tracker's next sample is at hand, and waiting for it in doubt would stutter.
        const float between_samples = params.smoothing.enabled ? stages_->stillness.openness(part.index) : 0;
        const float share = awaits_sample ? between_samples : rate_share(part.index);
        part.of(rates) = share * part.of(stages_->stillness.estimate_rates());
    });
    Bones bones = coasted(stages_->stillness.held(), rates, seen.now - measured_at_);
    stages_->recovery.apply(bones);
    if (seen.head != nullptr && !awaits_sample) {
        bones.position(kWristSlot) =
            within_reach(bones.position(kWristSlot), shown_.position(kWristSlot), seen.head->position);
    }
    return bones;
}

Velocity FiveStages::wrist_velocity() const {
    const Bones& rates = stages_->stillness.estimate_rates();
    const Quat spin = Quat(Signal<4>(rates.orientation(kWristSlot))) *
                      rotation_from(stages_->smoothing.estimate().orientation(kWristSlot)).conjugate();
    // A hand may be found somewhere else, but a turn across a short gap is a flick that was half seen.
    return {rate_share(kWristPositionPart) * rates.position(kWristSlot),
            2 * stages_->stillness.openness(kWristOrientationPart) * spin.vec()};
}

}  // namespace barehand
