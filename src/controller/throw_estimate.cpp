#include "controller/throw_estimate.h"

namespace barehand {
namespace {

using std::chrono::milliseconds;

constexpr Time kRecovery = milliseconds(120);
/// The longest that a thrower's hand takes from the peak of the swing to being seen open.
constexpr Time kPeakToRelease = milliseconds(170);

/// Setting something down briskly is a downward swing too, so those must be faster to count.
bool is_throw(const ThrowParams& params, const Vec3& velocity) {
    const float steepness = std::max(0.0F, -velocity.normalized().y());
    return velocity.norm() >= params.min_speed_m_per_s * (1 + steepness * steepness);
}

Vec3 steered(const Vec3& velocity, const Vec3& gaze, float share) {
    return velocity.norm() * ((1 - share) * velocity.normalized() + share * gaze).normalized();
}

}  // namespace

void ThrowEstimate::record(Time now, const Presence& presence, const Vec3& position) {
    if (presence.seen && !samples_.empty() && !samples_[0].tracked) {
        returned_at_ = now;
    }
    samples_.advance() = {now, position, presence.seen, presence.seen && presence.blending};
}

std::optional<Vec3> ThrowEstimate::velocity(const ThrowParams& params, const std::optional<Pose>& head,
                                            Time onset) const {
    if (std::optional<Vec3> seen = from_good_history(params, onset)) {
        return seen;
    }
    const std::optional<Gap> gap = recent_gap();
    // A hand that came back still closed had not thrown.
    if (!gap || onset - returned_at_ > kRecovery / 2) {
        return std::nullopt;
    }
    // Without a head pose every direction counts as forward, and nothing steers.
    const Vec3 gaze = head ? forward_of(head->orientation) : Vec3::Zero();
    const auto is_forward_throw = [&](const Vec3& velocity) {
        return is_throw(params, velocity) && velocity.dot(gaze) >= 0;
    };

    const std::optional<Peak> peak =
        fastest(samples_.age_at(samples_[gap->lost_age].time - kPeakToRelease / 2));
    // The swing was over if the hand had all but stopped when it was lost.
    constexpr float kMidSwingShareOfPeak = 0.6F;
    const bool lost_mid_swing =
        peak && velocity_at(gap->lost_age).norm() > kMidSwingShareOfPeak * peak->velocity.norm();
    if (lost_mid_swing && is_forward_throw(peak->velocity)) {
        return steered(peak->velocity, gaze, params.gaze_share);
    }
    const Vec3 inferred = from_displacement(*gap);
    return is_forward_throw(inferred)
               ? std::optional(steered(inferred, gaze, std::min(1.0F, 2 * params.gaze_share)))
               : std::nullopt;
}

std::optional<Vec3> ThrowEstimate::velocity_without_glitch(const Vec3& present) const {
    constexpr float kLeastGlitchMPerS = 0.5F;
    constexpr float kTimesFitted = 1.5F;
    Vec3 slowest = velocity_at(0);
    if (present.norm() < kLeastGlitchMPerS + kTimesFitted * slowest.norm()) {
        return std::nullopt;
    }
    for (std::size_t age = samples_.age_at(samples_[0].time - kPeakToRelease); age > 0; --age) {
        const Vec3 velocity = velocity_at(age);
        slowest = velocity.squaredNorm() < slowest.squaredNorm() ? velocity : slowest;
    }
    return slowest;
}

/// The slope of a line fitted to the positions around it. From one frame to the next, a glitch of 2 cm or a
/// slow tracker's step would look like a throw.
Vec3 ThrowEstimate::velocity_at(std::size_t age) const {
    constexpr Time kHalfSpan = milliseconds(35);
    const Time middle = std::min(samples_[age].time, samples_[0].time - kHalfSpan);
    const std::size_t oldest = samples_.age_at(middle - kHalfSpan);
    Eigen::Matrix2f moments = Eigen::Matrix2f::Zero();
    Eigen::Matrix<float, 3, 2> sums = Eigen::Matrix<float, 3, 2>::Zero();
    for (std::size_t near = samples_.age_at(middle + kHalfSpan); near <= oldest; ++near) {
        if (const Sample& sample = samples_[near]; !sample.recovering) {
            const Vec2 terms(1, Seconds(sample.time - middle).count());
            moments += terms * terms.transpose();
            sums += (sample.position - samples_[age].position) * terms.transpose();
        }
    }
    return moments(0, 0) >= 2 ? Vec3(sums * moments.inverse().col(1)) : Vec3::Zero();
}

std::optional<ThrowEstimate::Peak> ThrowEstimate::fastest(std::size_t oldest) const {
    std::optional<Peak> best;
    for (std::size_t age = 0; age <= oldest; ++age) {
        const Vec3 velocity = velocity_at(age);
        if (!samples_[age].recovering && (!best || velocity.squaredNorm() > best->velocity.squaredNorm())) {
            best = {age, velocity};
        }
    }
    return best;
}

std::optional<Vec3> ThrowEstimate::from_good_history(const ThrowParams& params, Time onset) const {
    const std::size_t oldest = samples_.age_at(onset - kPeakToRelease);
    const std::optional<Peak> peak = fastest(oldest);
    if (!peak || !samples_[peak->age].tracked || !is_throw(params, peak->velocity)) {
        return std::nullopt;
    }
    // A hand that has been slowing all this while is arriving somewhere; one that then vanished may have sped
    // up.
    const bool is_true_peak = peak->age < oldest && (peak->age == 0 || samples_[peak->age - 1].tracked);
    return is_true_peak ? std::optional(peak->velocity) : std::nullopt;
}

std::optional<ThrowEstimate::Gap> ThrowEstimate::recent_gap() const {
    // Long enough for the extra release delay that follows a gap.
    constexpr Time kReturnToRelease = milliseconds(450);
    constexpr Time kLongestGap = milliseconds(600);

    const std::size_t returned_age = samples_.age_at(returned_at_);
    std::size_t lost_age = returned_age + 1;
    while (lost_age < samples_.size() && !samples_[lost_age].tracked) {
        ++lost_age;
    }
    if (samples_[0].time - returned_at_ > kReturnToRelease || lost_age >= samples_.size()) {
        return std::nullopt;
    }
    return returned_at_ - samples_[lost_age].time <= kLongestGap ? std::optional(Gap{lost_age, returned_age})
                                                                 : std::nullopt;
}

Vec3 ThrowEstimate::from_displacement(const Gap& gap) const {
    // A smooth reach peaks at 1.875 times its mean speed; the part that was missed holds the peak but not
    // both ends.
    constexpr float kPeakOverMean = 1.5F;
    const Sample& lost = samples_[gap.lost_age];
    const Sample& settled = samples_[samples_.age_at(returned_at_ + kRecovery)];
    const Vec3 mean =
        (settled.position - lost.position) / Seconds(samples_[gap.returned_age].time - lost.time).count();
    // Across a gap of a few frames, what the hand did after it would pass for great speed.
    return samples_[gap.returned_age].time - lost.time >= kRecovery ? Vec3(kPeakOverMean * mean)
                                                                    : Vec3::Zero();
}

}  // namespace barehand
