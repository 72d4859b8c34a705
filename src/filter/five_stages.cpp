#include "filter/five_stages.h"

#include <algorithm>
#include <utility>

#include "filter/coasting.h"

namespace barehand {

Quality FiveStages::step(const FilterParams& params, const Observation& seen, Joints& joints) {
    if (!seen.continues) {
        quality_.forget_hand();
        recovery_ = {};
    }
    const bool was_good = seen.continues && is_good();
    const bool was_measured = was_good && measured_at_ == stepped_at_;
    stepped_at_ = seen.now;
    if (seen.joints == nullptr) {
        verdict_ = {};
    } else {
        const Bones sample = bones_of(*seen.joints, smoothing_.estimate());
        verdict_ = quality_.assess(params.quality, seen, sample, was_good);
        const bool is_resting = verdict_.novelty == Novelty::kResting;
        if (is_good() && seen.continues && (!was_good || (is_resting && !was_measured))) {
            const Bones last_measured = stillness_.held();
            const Bones guessed = guess(params, seen);
            relocating_ = measure(params, seen, sample);
            recovery_.begin(last_measured, guessed, stillness_.held());
        } else if (is_good() && (!was_good || verdict_.novelty != Novelty::kAwaiting)) {
            measure(params, seen, sample);
        }
    }
    if (is_good()) {
        recovery_.fade(params.recovery, seen.elapsed);
    } else if (!seen.continues) {
        return verdict_.quality;
    }
    if (measured_at_ == seen.now) {
        // Eigen would copy this in three times the instructions.
        std::copy_n(stillness_.held().values.data(), shown_.values.size(), shown_.values.data());
        recovery_.apply(shown_);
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
        smoothing_.restart(sample);
        stillness_.restart(sample);
        return true;
    }
    smoothing_.update(params.smoothing, *tuning_, sample, interval);
    stillness_.update(params, *tuning_, smoothing_.estimate(), interval);
    return false;
}

/// How much of a part's last rate is its own motion: none of a resting part's noise, and none of a glitch.
float FiveStages::rate_share(std::size_t part) const {
    return smoothing_.is_calm(part) ? stillness_.openness(part) : 0;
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
        const float between_samples = params.smoothing.enabled ? stillness_.openness(part.index) : 0;
        const float share = awaits_sample ? between_samples : rate_share(part.index);
        part.of(rates) = share * part.of(stillness_.estimate_rates());
    });
    Bones bones = coasted(stillness_.held(), rates, seen.now - measured_at_);
    recovery_.apply(bones);
    if (seen.head != nullptr && !awaits_sample) {
        bones.position(kWristSlot) =
            within_reach(bones.position(kWristSlot), shown_.position(kWristSlot), seen.head->position);
    }
    return bones;
}

Velocity FiveStages::wrist_velocity() const {
    const Bones& rates = stillness_.estimate_rates();
    const Quat spin = Quat(Signal<4>(rates.orientation(kWristSlot))) *
                      rotation_from(smoothing_.estimate().orientation(kWristSlot)).conjugate();
    // A hand may be found somewhere else, but a turn across a short gap is a flick that was half seen.
    return {rate_share(kWristPositionPart) * rates.position(kWristSlot),
            2 * stillness_.openness(kWristOrientationPart) * spin.vec()};
}

}  // namespace barehand
