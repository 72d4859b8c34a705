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
    result_ = {};
    measured_at_ = stepped_at_ = {};
    resting_ = blends_after_restart_ = false;
    output_ = {};
}

bool FiveStages::is_blending() const { return is_good() && stages_->recovery.is_blending(); }

Vec3 FiveStages::blend_displacement() const {
    return blends_after_restart_ ? stages_->recovery.wrist_shift() : Vec3::Zero();
}

Quality FiveStages::step(const FilterParams& params, const Observation& observation, Joints& joints) {
    if (!observation.continues) {
        stages_->quality.forget_hand();
        stages_->recovery = {};
    }
    const bool was_good = observation.continues && is_good();
    const bool was_measured = was_good && measured_at_ == stepped_at_;
    stepped_at_ = observation.now;
    if (observation.joints == nullptr) {
        result_ = {};
    } else {
        const Bones sample = bones_of(*observation.joints, stages_->smoothing.estimate());
        result_ = stages_->quality.assess(params.quality, observation, sample, was_good);
        const bool is_resting = result_.kind == SampleKind::kResting;
        if (is_good() && observation.continues && (!was_good || (is_resting && !was_measured))) {
            // Measurements resume after a prediction, so blend from the predicted hand to the measured one.
            const Bones last_measured = stages_->stillness.output();
            const Bones predicted = extrapolate(params, observation);
            blends_after_restart_ = update_estimate(params, observation, sample);
            stages_->recovery.begin(last_measured, predicted, stages_->stillness.output());
        } else if (is_good() && (!was_good || result_.kind != SampleKind::kBetweenUpdates)) {
            update_estimate(params, observation, sample);
        }
    }
    if (is_good()) {
        stages_->recovery.fade(params.recovery, observation.elapsed);
    } else if (!observation.continues) {
        return result_.quality;
    }
    if (measured_at_ == observation.now) {
        // Eigen's assignment would take three times as many instructions.
        std::copy_n(stages_->stillness.output().values.data(), output_.values.size(), output_.values.data());
        stages_->recovery.apply(output_);
    } else {
        output_ = extrapolate(params, observation);
    }
    pose_joints(output_, joints);
    return result_.quality;
}

bool FiveStages::update_estimate(const FilterParams& params, const Observation& observation,
                                 const Bones& sample) {
    // After a gap this long, the old rates no longer predict the next sample.
    constexpr Seconds kRestartAfterGap = from_ms(120);
    constexpr Seconds kMinInterval = from_ms(1);
    const Seconds interval = std::max<Seconds>(observation.now - measured_at_, kMinInterval);
    measured_at_ = observation.now;
    // A source that repeats exactly while at rest has no noise, so its sample is taken unsmoothed.
    const bool was_resting = std::exchange(resting_, result_.kind == SampleKind::kResting);
    if (!observation.continues || result_.jumped || resting_ || was_resting || interval > kRestartAfterGap) {
        stages_->smoothing.restart(sample);
        stages_->stillness.restart(sample);
        return true;
    }
    stages_->smoothing.update(params.smoothing, *tuning_, sample, interval);
    stages_->stillness.update(params, *tuning_, stages_->smoothing.estimate(), interval);
    return false;
}

/// How far a part's rate is trusted for extrapolation, from 0 to 1. It is near 0 at rest, where the rate is
/// only noise, and is 0 just after a spike.
float FiveStages::rate_confidence(std::size_t part) const {
    return stages_->smoothing.is_spike_free(part) ? stages_->stillness.openness(part) : 0;
}

/// Predicts the hand at a step without a new sample: between a slow tracker's samples, or while it is lost.
Bones FiveStages::extrapolate(const FilterParams& params, const Observation& observation) const {
    const bool awaits_sample = is_good() && result_.kind == SampleKind::kBetweenUpdates;
    if (!awaits_sample && !params.coasting.enabled) {
        return output_;
    }
    Bones rates;
    for_each_part(*tuning_, [&](const auto& part) {
        // Between a slow tracker's samples a spike does not stop the prediction, or the hand would stutter.
        const float weight_between_samples =
            params.smoothing.enabled ? stages_->stillness.openness(part.index) : 0;
        const float weight = awaits_sample ? weight_between_samples : rate_confidence(part.index);
        part.of(rates) = weight * part.of(stages_->stillness.estimate_rates());
    });
    Bones bones = dead_reckon(stages_->stillness.output(), rates, observation.now - measured_at_);
    stages_->recovery.apply(bones);
    if (observation.head != nullptr && !awaits_sample) {
        bones.position(kWristSlot) = clamp_to_reach(bones.position(kWristSlot), output_.position(kWristSlot),
                                                    observation.head->position);
    }
    return bones;
}

Velocity FiveStages::wrist_velocity() const {
    const Bones& rates = stages_->stillness.estimate_rates();
    const Quat spin = Quat(Signal<4>(rates.orientation(kWristSlot))) *
                      rotation_from(stages_->smoothing.estimate().orientation(kWristSlot)).conjugate();
    // After a spike the linear rate is discarded, since the hand may only have been found somewhere else. The
    // angular rate is kept, since a rotation across a short gap is a flick that was partly tracked.
    return {rate_confidence(kWristPositionPart) * rates.position(kWristSlot),
            2 * stages_->stillness.openness(kWristOrientationPart) * spin.vec()};
}

}  // namespace barehand
