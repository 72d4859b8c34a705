#include "core/controller/throw_estimate.h"

namespace barehand {
namespace {

using std::chrono::milliseconds;

/// A hand that opens within this time of being tracked again is taken to have opened during the dropout.
constexpr Time kReturnToOpening = milliseconds(60);
/// The longest that a thrower's hand takes from the peak of the swing to being seen open.
constexpr Time kPeakToRelease = milliseconds(170);
/// Half the window over which a velocity is fitted.
constexpr Time kHalfWindow = milliseconds(35);

/// Setting something down briskly is a downward swing too, so those must be faster to count.
bool is_throw(const ThrowParams& params, const Vec3& velocity) {
    const float steepness = std::max(0.0F, -velocity.normalized().y());
    return velocity.norm() >= params.min_speed_m_per_s * (1 + steepness * steepness);
}

Vec3 steered(const Vec3& velocity, const Vec3& gaze, float weight) {
    return velocity.norm() * ((1 - weight) * velocity.normalized() + weight * gaze).normalized();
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
    if (std::optional<Vec3> seen = tracked_peak_velocity(params, onset)) {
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
    constexpr float kMidSwingFractionOfPeak = 0.6F;
    const bool lost_mid_swing = velocity_at(*lost_age).norm() > kMidSwingFractionOfPeak * peak.norm();
    return lost_mid_swing && is_throw(params, peak) && peak.dot(gaze) >= 0
               ? std::optional(steered(peak, gaze, params.gaze_weight))
               : std::nullopt;
}

std::optional<Vec3> ThrowEstimate::velocity_without_glitch(const Vec3& present) const {
    constexpr float kMinGlitchMPerS = 0.5F;
    constexpr float kGlitchRatio = 1.5F;
    Vec3 slowest = velocity_at(0);
    // A recovery blend is not in the reported velocity, but an engine that differentiates poses would see it.
    if (samples_[0].time - blended_at_ < 2 * kHalfWindow) {
        return slowest;
    }
    if (present.norm() < kMinGlitchMPerS + kGlitchRatio * slowest.norm()) {
        return std::nullopt;
    }
    for (std::size_t age = samples_.age_at(samples_[0].time - kPeakToRelease); age > 0; --age) {
        const Vec3 velocity = velocity_at(age);
        slowest = velocity.squaredNorm() < slowest.squaredNorm() ? velocity : slowest;
    }
    return slowest;
}

/// The slope of a least-squares line through the positions around the sample. With a plain difference of two
/// frames, a 2 cm glitch or a slow tracker's step would look like a throw.
Vec3 ThrowEstimate::velocity_at(std::size_t age) const {
    // The window of a tracked sample excludes the predicted samples that follow it.
    std::size_t newest = age;
    while (newest > 0 && (samples_[newest - 1].tracked || !samples_[age].tracked) &&
           samples_[newest].time < samples_[age].time + kHalfWindow) {
        --newest;
    }
    const Time middle = std::min(samples_[age].time, samples_[newest].time - kHalfWindow);
    const std::size_t oldest = samples_.age_at(middle - kHalfWindow);
    Eigen::Matrix2f moments = Eigen::Matrix2f::Zero();
    Eigen::Matrix<float, 3, 2> sums = Eigen::Matrix<float, 3, 2>::Zero();
    for (std::size_t index = std::max(newest, samples_.age_at(middle + kHalfWindow)); index <= oldest;
         ++index) {
        const Vec2 terms(1, Seconds(samples_[index].time - middle).count());
        moments += terms * terms.transpose();
        sums += (samples_[index].travel - samples_[age].travel) * terms.transpose();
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

std::optional<Vec3> ThrowEstimate::tracked_peak_velocity(const ThrowParams& params, Time onset) const {
    const std::size_t oldest = samples_.age_at(onset - kPeakToRelease);
    const Peak peak = fastest(oldest);
    if (!samples_[peak.age].tracked || !is_throw(params, peak.velocity)) {
        return std::nullopt;
    }
    // A maximum at the window's start means that the hand was only slowing down. One just before a dropout
    // may be short of the true peak.
    const bool is_true_peak = peak.age < oldest && (peak.age == 0 || samples_[peak.age - 1].tracked);
    return is_true_peak ? std::optional(peak.velocity) : std::nullopt;
}

std::optional<std::size_t> ThrowEstimate::age_of_recent_loss() const {
    // This allows for the longer release delay that follows a dropout.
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
