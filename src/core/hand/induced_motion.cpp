#include "core/hand/induced_motion.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace barehand {
namespace {

/// The factor by which a leaky integrator decays in one step (backward Euler).
float decay_factor(Seconds elapsed, Seconds time_constant) {
    return time_constant / (time_constant + elapsed);
}

/// The projection of `observed` onto `expected`, as a fraction of `expected` from 0 to 1.
float projected_fraction(const Vec3& observed, const Vec3& expected, float min_squared_length) {
    return std::clamp(observed.dot(expected) / std::max(expected.squaredNorm(), min_squared_length), 0.0F,
                      1.0F);
}

constexpr float kEpsilonSquared = 1e-12F;
/// The largest time skew between a tracker's measurements of the head and of a hand.
constexpr Seconds kMaxTimeSkew = from_ms(25);
constexpr Seconds kIntegratorTimeConstant = from_ms(200);
/// Nearer the axis than this, a wrist's path is too short to tell the body's rotation from the wrist's own.
constexpr float kMinOrbitRadiusM = 0.15F;

}  // namespace

void SwimEstimator::restart(const Vec3& hand) {
    *this = {};
    mean_hand_ = hand;
}

Vec3 SwimEstimator::step(const HeadMotion& head, const Vec3& hand) {
    // Lens distortion may displace the hand by this fraction of the head's rotation, on top of the time skew.
    constexpr float kDistortionFraction = 0.04F;
    // Swim lies mostly along the cameras' sweep. This fraction of its limit is allowed across it.
    constexpr float kCrossTrackFraction = 0.2F;
    constexpr float kRestM = from_mm(2);
    constexpr Seconds kRestTimeConstant = from_ms(120);
    constexpr Seconds kOffsetTimeConstant = from_ms(40);

    mean_hand_ = hand + decay_factor(head.elapsed, kRestTimeConstant) * (mean_hand_ - hand);
    const bool resting = (hand - mean_hand_).squaredNorm() < kRestM * kRestM;
    moving_for_ = resting ? Seconds(0) : moving_for_ + head.elapsed;
    // The skew can have either sign, so the hand may appear to start moving just before the head.
    if (!active_ && head.turning && moving_for_ <= kMaxTimeSkew) {
        active_ = true;
        start_ = (resting ? hand : mean_hand_) - offset_;
        head_turn_ = peak_spin_ = Vec3::Zero();
    }
    if (active_) {
        const Vec3 spin = head.turn / head.elapsed.count();
        head_turn_ += head.turn;
        peak_spin_ = spin.squaredNorm() > peak_spin_.squaredNorm() ? spin : peak_spin_;
        const Vec3 reach = hand - head.neck;
        const Vec3 sweep = peak_spin_.cross(reach);
        const Vec3 moved = hand - start_;
        const float moved_m = moved.norm();
        const float persistent_m = kDistortionFraction * head_turn_.cross(reach).norm();
        const float limit_m = persistent_m + kMaxTimeSkew.count() * sweep.norm();
        const bool is_explained = moved_m < kRestM + limit_m && moved.cross(sweep.normalized()).norm() <
                                                                    kRestM + kCrossTrackFraction * limit_m;
        active_ = head.turning && is_explained;
        if (active_) {
            offset_ = hand - start_;
            return Vec3::Zero();
        }
        persistent_fraction_ = is_explained && moved_m > 0 ? std::min(1.0F, persistent_m / moved_m) : 0;
    }
    if (offset_ == Vec3::Zero()) {
        return Vec3::Zero();
    }
    constexpr float kNegligibleM2 = 1e-10F;
    const Vec3 decayed = offset_.squaredNorm() < kNegligibleM2
                             ? offset_
                             : (1 - decay_factor(head.elapsed, kOffsetTimeConstant)) * offset_;
    offset_ -= decayed;
    return persistent_fraction_ * decayed;
}

void OrbitEstimator::add(float decay, const HeadMotion& head, const Vec3& arm, const Vec3& arm_shift,
                         const Vec3& wrist_turn) {
    turn_ *= decay;
    head_turn_ = decay_factor(head.elapsed, kIntegratorTimeConstant) * head_turn_ + head.turn;
    wrist_turn_ = decay * wrist_turn_ + wrist_turn;
    const float stretch_m2 = arm_shift.dot(arm - arm_shift / 2);
    stretch_m2_ = decay * stretch_m2_ + stretch_m2;
    // Rotate and scale the integrated path along with the arm, so that an arc sums to its angle times the
    // radius.
    const float growth = stretch_m2 / std::max(arm.squaredNorm(), kMinOrbitRadiusM * kMinOrbitRadiusM);
    path_ =
        decay * (1 + growth) * (path_ + wrist_turn.cross(path_ + wrist_turn.cross(path_) / 2)) + arm_shift;
}

Vec3 OrbitEstimator::take_turn(const TorsoState& torso, const Vec3& arm) {
    // The wrist's orientation is the noisiest signal, so it is scaled up and need show only most of a turn.
    constexpr float kWristTurnGain = 1.5F;
    // The body can yaw without the head, but it cannot tilt without it, so a tilt must show in both.
    const Vec3 head_tilt = head_turn_ - torso.up.dot(head_turn_) * torso.up;
    Vec3 turn = kWristTurnGain * torso.up.dot(wrist_turn_) * torso.up;
    if (head_tilt.squaredNorm() > kEpsilonSquared && wrist_turn_.dot(head_tilt) > 0) {
        turn += kWristTurnGain * projected_fraction(wrist_turn_, head_tilt, kEpsilonSquared) * head_tilt;
    }
    const float path_fraction = projected_fraction(
        path_, turn.cross(arm), kMinOrbitRadiusM * kMinOrbitRadiusM * turn.squaredNorm() + kEpsilonSquared);
    if (path_fraction == 0) {
        return -std::exchange(turn_, Vec3::Zero());
    }
    turn *= path_fraction;

    // Discount a swing of the arm about the shoulder, which changes the wrist's distance from the neck as a
    // turn of the body does not. A push during a turn changes that distance too, but then the head has
    // rotated about as much as the wrist.
    const float swing_m2 = arm.dot(torso.neck_to_shoulder.cross(turn));
    const float arm_swing_weight =
        smoothstep(2 * stretch_m2_ * swing_m2 / (swing_m2 * swing_m2 + kEpsilonSquared) - 0.5F);
    if (arm_swing_weight > 0) {
        const float mismatch =
            (head_turn_ - wrist_turn_).squaredNorm() / (wrist_turn_.squaredNorm() + kEpsilonSquared);
        turn *= 1 - std::min(arm_swing_weight, smoothstep(2 * std::sqrt(mismatch) - 1));
    }
    return turn - std::exchange(turn_, turn);
}

void InducedMotionEstimator::reset() {
    if (has_wrist_) {
        *this = {};
    }
}

[[gnu::flatten]] void InducedMotionEstimator::step(const HeadMotion& head, const TorsoState& torso,
                                                   const WristSample& hand) {
    // The filtered wrist lags the neck, so wrist motion that came before the neck's was the arm's, and decays
    // fast.
    constexpr Seconds kWristTimeConstant = from_ms(50);
    constexpr float kOrbitingRad = from_degrees(1);
    constexpr float kWanderMPerS = 0.02F;
    const Pose& wrist = hand.pose;
    if (!has_wrist_) {
        has_wrist_ = true;
        wrist_ = wrist;
        swim_.restart(wrist.position);
        return;
    }
    // The integrators do not decay while the hand's true position is unknown. The motion that is not yet
    // attributed does not decay while the hand is orbiting either.
    const float decay =
        hand.tracked && !swim_.is_active() ? decay_factor(head.elapsed, kIntegratorTimeConstant) : 1;
    // First remove the swim from the wrist's movement, and estimate the orbit from what is left.
    const Vec3 persistent_swim = swim_.step(head, wrist.position);
    const Vec3 moved = wrist.position - wrist_.position - (swim_.offset() - induced_.swim) - persistent_swim;
    const Vec3 position = wrist.position - swim_.offset();
    orbit_.add(decay, head, position - head.neck, moved - head.shift,
               small_rotation_between(wrist_.orientation, wrist.orientation));
    wrist_ = wrist;
    const bool moving = !is_hand_resting();
    const Vec3 orbit = moving ? orbit_.take_turn(torso, position - head.neck) : Vec3::Zero();
    const bool orbiting = moving && orbit_.recent_turn().squaredNorm() > kOrbitingRad * kOrbitingRad;
    const float pending_decay = orbiting ? 1 : decay;
    neck_shift_ = pending_decay * neck_shift_ + head.shift;
    wrist_shift_ = (orbiting ? 1 : decay_factor(head.elapsed, kWristTimeConstant)) * wrist_shift_ + moved;
    const float orbit_rad = orbit.dot(torso.up);
    orbit_rad_ = pending_decay * orbit_rad_ + orbit_rad;
    head_rad_ = (head.turning ? 1 : pending_decay) * head_rad_ + head.turn.dot(torso.up);
    turned_rad_ *= head.turning ? 1 : pending_decay;

    induced_ = {{Quat::Identity(), persistent_swim}, swim_.offset()};
    // Attribute to the body as much of the orbit as the head's rotation allows.
    Vec3 turn = Vec3::Zero();
    if (moving) {
        const float turn_rad = limited_yaw_rad(head, torso);
        orbit_rad_ -= turn_rad;
        head_rad_ -= turn_rad;
        turned_rad_ += turn_rad;
        turn = orbit + (turn_rad - orbit_rad) * torso.up;
    }
    Vec3 arm_motion = moved;
    if (turn.squaredNorm() > kEpsilonSquared) {
        // Rotate about the neck, and from the wrist, as they were before the translations that are not yet
        // attributed.
        const Vec3 pivot = head.neck - neck_shift_;
        const Vec3 arm = position - wrist_shift_ - pivot;
        const Quat rotation = Quat(1, turn.x() / 2, turn.y() / 2, turn.z() / 2).normalized();
        const Vec3 swing = rotation * arm - arm;
        wrist_shift_ -= swing;
        arm_motion -= swing;
        induced_.motion = {rotation, pivot - rotation * pivot + persistent_swim};
    }
    // Attribute to the body the translation that the neck and the wrist have in common.
    if (wrist_shift_.dot(neck_shift_) > 0) {
        const Vec3 shift = projected_fraction(wrist_shift_, neck_shift_, kEpsilonSquared) * neck_shift_;
        neck_shift_ -= shift;
        wrist_shift_ -= shift;
        arm_motion -= shift;
        induced_.motion.position += shift;
    }
    travel_m_ = std::max(0.0F, arm_motion.norm() - kWanderMPerS * head.elapsed.count());
}

/// Clamps the orbit to the yaw that the torso can have made. It may turn as far as the head has turned or is
/// about to, or to where the head faces. It may also turn back to where it was, within a margin for the swim
/// of a hand that was not at rest.
float InducedMotionEstimator::limited_yaw_rad(const HeadMotion& head, const TorsoState& torso) const {
    constexpr Seconds kHeadLag = from_ms(200);
    const float spin_rad_per_s = head.turn.dot(torso.up) / head.elapsed.count();
    const float swim_rad = kMaxTimeSkew.count() * std::abs(spin_rad_per_s);
    const float ahead_rad = head_rad_ + kHeadLag.count() * spin_rad_per_s;
    return std::clamp(orbit_rad_, std::min({0.0F, ahead_rad, torso.twist_rad, -turned_rad_ - swim_rad}),
                      std::max({0.0F, ahead_rad, torso.twist_rad, -turned_rad_ + swim_rad}));
}

}  // namespace barehand
