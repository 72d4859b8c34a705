#include "core/controller/throw_estimate.h"

namespace barehand {
namespace {

using std::chrono::milliseconds;

constexpr Time kReturnToOpening = milliseconds(60);
/// The longest that a thrower's hand takes from the peak of the swing to being seen open.
constexpr Time kPeakToRelease = milliseconds(170);
/// Of the samples that a velocity is fitted to.
constexpr Time kHalfSpan = milliseconds(35);

/// Setting something down briskly is a downward swing too, so those must be faster to count.
bool is_throw(const ThrowParams& params, const Vec3& velocity) {
    const float steepness = std::max(0.0F, -velocity.normalized().y());
    return velocity.norm() >= params.min_speed_m_per_s * (1 + steepness * steepness);
}

Vec3 steered(const Vec3& velocity, const Vec3& gaze, float share) {
    return velocity.norm() * ((1 - share) * velocity.normalized() + share * gaze).normalized();
}

}  // namespace

void ThrowEstimate::record(const Scene& scene, const Vec3& position) {
    const Presence& presence = scene.intent.presence;
    Vec3 travel = Vec3::Zero();
    if (!samples_.empty()) {
        const Sample& last = samples_[0];
        const Vec3 own_step = scene.hand.velocities[kPalm].linear * Seconds(scene.now - last.time).count();
        travel = last.travel + (presence.blending ? own_step : Vec3(position - position_));
        returned_at_ = presence.seen && !last.tracked ? scene.now : returned_at_;
    }
    position_ = position;
    blended_at_ = presence.blending ? scene.now : blended_at_;
    samples_.advance() = {scene.now, travel, presence.seen};
}

std::optional<Vec3> ThrowEstimate::velocity(const ThrowParams& params, const std::optional<Pose>& head,
                                            Time onset) const {
    if (std::optional<Vec3> seen = from_good_history(params, onset)) {
        return seen;
    }
    const std::optional<std::size_t> lost_age = age_of_recent_loss();
    // A hand that came back still closed had not thrown.
    if (!lost_age || onset - returned_at_ > kReturnToOpening) {
        return std::nullopt;
    }
    // Without a head pose every direction counts as forward, and nothing steers.
    const Vec3 gaze = head ? forward_of(head->orientation) : Vec3::Zero();
    const Vec3 peak = fastest(samples_.age_at(samples_[*lost_age].time - kPeakToRelease / 2)).velocity;
    // The swing was over if the hand had all but stopped when it was lost.
    constexpr float kMidSwingShareOfPeak = 0.6F;
    const bool lost_mid_swing = velocity_at(*lost_age).norm() > kMidSwingShareOfPeak * peak.norm();
    return lost_mid_swing && is_throw(params, peak) && peak.dot(gaze) >= 0
               ? std::optional(steered(peak, gaze, params.gaze_share))
               : std::nullopt;
}

std::optional<Vec3> ThrowEstimate::velocity_without_glitch(const Vec3& present) const {
    constexpr float kLeastGlitchMPerS = 0.5F;
    constexpr float kTimesFitted = 1.5F;
    Vec3 slowest = velocity_at(0);
    // A blend is not in the reported velocity, but an engine that differences poses would see it.
    if (samples_[0].time - blended_at_ < 2 * kHalfSpan) {
        return slowest;
    }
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
    // A sample that was seen is not fitted to the guesses that follow it.
    std::size_t newest = age;
    while (newest > 0 && (samples_[newest - 1].tracked || !samples_[age].tracked) &&
           samples_[newest].time < samples_[age].time + kHalfSpan) {
        --newest;
    }
    const Time middle = std::min(samples_[age].time, samples_[newest].time - kHalfSpan);
    const std::size_t oldest = samples_.age_at(middle - kHalfSpan);
    Eigen::Matrix2f moments = Eigen::Matrix2f::Zero();
    Eigen::Matrix<float, 3, 2> sums = Eigen::Matrix<float, 3, 2>::Zero();
    for (std::size_t near = std::max(newest, samples_.age_at(middle + kHalfSpan)); near <= oldest; ++near) {
        const Vec2 terms(1, Seconds(samples_[near].time - middle).count());
        moments += terms * terms.transpose();
        sums += (samples_[near].travel - samples_[age].travel) * terms.transpose();
    }
    return moments(0, 0) >= 2 ? Vec3(sums * moments.inverse().col(1)) : Vec3::Zero();
}

ThrowEstimate::Peak ThrowEstimate::fastest(std::size_t oldest) const {
    Peak best{0, velocity_at(0)};
    for (std::size_t age = 1; age <= oldest; ++age) {
        if (const Vec3 velocity = velocity_at(age); velocity.squaredNorm() > best.velocity.squaredNorm()) {
            best = {age, velocity};
        }
    }
    return best;
}

std::optional<Vec3> ThrowEstimate::from_good_history(const ThrowParams& params, Time onset) const {
    const std::size_t oldest = samples_.age_at(onset - kPeakToRelease);
    const Peak peak = fastest(oldest);
    if (!samples_[peak.age].tracked || !is_throw(params, peak.velocity)) {
        return std::nullopt;
    }
    // A hand that has been slowing all this while is arriving somewhere; one that then vanished may have sped
    // up.
    const bool is_true_peak = peak.age < oldest && (peak.age == 0 || samples_[peak.age - 1].tracked);
    return is_true_peak ? std::optional(peak.velocity) : std::nullopt;
}

std::optional<std::size_t> ThrowEstimate::age_of_recent_loss() const {
    // Long enough for the extra release delay that follows a gap.
    constexpr Time kReturnToRelease = milliseconds(450);
    constexpr Time kLongestGap = milliseconds(600);

    std::size_t lost_age = samples_.age_at(returned_at_) + 1;
    while (lost_age < samples_.size() && !samples_[lost_age].tracked) {
        ++lost_age;
    }
    if (samples_[0].time - returned_at_ > kReturnToRelease || lost_age >= samples_.size()) {
        return std::nullopt;
    }
    return returned_at_ - samples_[lost_age].time <= kLongestGap ? std::optional(lost_age) : std::nullopt;
}

}  // namespace barehand
