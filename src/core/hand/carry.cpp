#include "core/hand/carry.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace barehand {
namespace {

/// What is left of something that fades with this time constant.
float left_after(Seconds elapsed, Seconds time_constant) { return time_constant / (time_constant + elapsed); }

/// How much of `expected` is in `seen`, from 0 to 1.
float share_seen(const Vec3& seen, const Vec3& expected, float least_squared_length) {
    return std::clamp(seen.dot(expected) / std::max(expected.squaredNorm(), least_squared_length), 0.0F,
                      1.0F);
}

constexpr float kTinySquared = 1e-12F;
/// The most by which a tracker measures the head and a hand apart.
constexpr Seconds kDelay = from_ms(25);
constexpr Seconds kMemory = from_ms(200);
/// Nearer the axis than this, a wrist's path says too little to tell the body's turn from its own.
constexpr float kLeastRadiusM = 0.15F;

}  // namespace

void Swim::restart(const Vec3& hand) {
    *this = {};
    recent_hand_ = hand;
}

Vec3 Swim::step(const HeadMove& head, const Vec3& hand) {
    // Besides the delay, this much of the head's turn is put down to the tracker.
    constexpr float kShareOfTurn = 0.04F;
    // Nearly all of it lies along the way that the cameras sweep.
    constexpr float kShareAcross = 0.2F;
    constexpr float kRestM = from_mm(2);
    constexpr Seconds kRestMemory = from_ms(120);
    constexpr Seconds kCatchUp = from_ms(40);

    recent_hand_ = hand + left_after(head.elapsed, kRestMemory) * (recent_hand_ - hand);
    const bool resting = (hand - recent_hand_).squaredNorm() < kRestM * kRestM;
    moving_for_ = resting ? Seconds(0) : moving_for_ + head.elapsed;
    // The hand may be measured before the head as well as after it, and so seem to set off first.
    if (!under_way_ && head.turning && moving_for_ <= kDelay) {
        under_way_ = true;
        start_ = (resting ? hand : recent_hand_) - offset_;
        head_turn_ = peak_spin_ = Vec3::Zero();
    }
    if (under_way_) {
        const Vec3 spin = head.turn / head.elapsed.count();
        head_turn_ += head.turn;
        peak_spin_ = spin.squaredNorm() > peak_spin_.squaredNorm() ? spin : peak_spin_;
        const Vec3 reach = hand - head.neck;
        const Vec3 sweep = peak_spin_.cross(reach);
        const Vec3 moved = hand - start_;
        const float moved_m = moved.norm();
        const float lasting_m = kShareOfTurn * head_turn_.cross(reach).norm();
        const float most_m = lasting_m + kDelay.count() * sweep.norm();
        const bool is_explained = moved_m < kRestM + most_m &&
                                  moved.cross(sweep.normalized()).norm() < kRestM + kShareAcross * most_m;
        under_way_ = head.turning && is_explained;
        if (under_way_) {
            offset_ = hand - start_;
            return Vec3::Zero();
        }
        lasting_share_ = is_explained && moved_m > 0 ? std::min(1.0F, lasting_m / moved_m) : 0;
    }
    if (offset_ == Vec3::Zero()) {
        return Vec3::Zero();
    }
    constexpr float kNoneSquaredM = 1e-10F;
    const Vec3 given_up =
        offset_.squaredNorm() < kNoneSquaredM ? offset_ : (1 - left_after(head.elapsed, kCatchUp)) * offset_;
    offset_ -= given_up;
    return lasting_share_ * given_up;
}

void Orbit::add(float kept, const HeadMove& head, const Vec3& arm, const Vec3& arm_shift,
                const Vec3& wrist_turn) {
    turn_ *= kept;
    head_turn_ = left_after(head.elapsed, kMemory) * head_turn_ + head.turn;
    wrist_turn_ = kept * wrist_turn_ + wrist_turn;
    const float stretch_m2 = arm_shift.dot(arm - arm_shift / 2);
    stretch_m2_ = kept * stretch_m2_ + stretch_m2;
    // The path so far turns and grows with the arm, so that an arc adds up to its angle.
    const float growth = stretch_m2 / std::max(arm.squaredNorm(), kLeastRadiusM * kLeastRadiusM);
    path_ = kept * (1 + growth) * (path_ + wrist_turn.cross(path_ + wrist_turn.cross(path_) / 2)) + arm_shift;
}

Vec3 Orbit::take_turn(const Stance& stance, const Vec3& arm) {
    // The wrist's orientation is the noisiest witness, so it need show only most of a turn.
    constexpr float kWristSlack = 1.5F;
    // A body can turn under its head, but it takes the head along when it tips.
    const Vec3 head_tip = head_turn_ - stance.up.dot(head_turn_) * stance.up;
    Vec3 turn = kWristSlack * stance.up.dot(wrist_turn_) * stance.up;
    if (head_tip.squaredNorm() > kTinySquared && wrist_turn_.dot(head_tip) > 0) {
        turn += kWristSlack * share_seen(wrist_turn_, head_tip, kTinySquared) * head_tip;
    }
    const float on_path =
        share_seen(path_, turn.cross(arm), kLeastRadiusM * kLeastRadiusM * turn.squaredNorm() + kTinySquared);
    if (on_path == 0) {
        return -std::exchange(turn_, Vec3::Zero());
    }
    turn *= on_path;

    // An arm that swings from the shoulder changes its distance from the neck, and a turn does not. So does a
    // push during a turn, but then the head has turned about as much as the wrist.
    const float swing_m2 = arm.dot(stance.neck_to_shoulder.cross(turn));
    const float swung = ease(2 * stretch_m2_ * swing_m2 / (swing_m2 * swing_m2 + kTinySquared) - 0.5F);
    if (swung > 0) {
        const float mismatch =
            (head_turn_ - wrist_turn_).squaredNorm() / (wrist_turn_.squaredNorm() + kTinySquared);
        turn *= 1 - std::min(swung, ease(2 * std::sqrt(mismatch) - 1));
    }
    return turn - std::exchange(turn_, turn);
}

void CarryEstimator::reset() {
    if (has_wrist_) {
        *this = {};
    }
}

[[gnu::flatten]] void CarryEstimator::step(const HeadMove& head, const Stance& stance,
                                           const WristSighting& hand) {
    // The filtered wrist comes last, so a shift that it made before the neck was the arm's doing.
    constexpr Seconds kLeadMemory = from_ms(50);
    constexpr float kOrbitingRad = from_degrees(1);
    constexpr float kWanderMPerS = 0.02F;
    const Pose& wrist = hand.pose;
    if (!has_wrist_) {
        has_wrist_ = true;
        wrist_ = wrist;
        swim_.restart(wrist.position);
        return;
    }
    // Nothing is forgotten while the hand's true place is unknown, and nothing unmatched while it goes round.
    const float kept = hand.tracked && !swim_.is_under_way() ? left_after(head.elapsed, kMemory) : 1;
    const Vec3 lasting_swim = swim_.step(head, wrist.position);
    const Vec3 moved = wrist.position - wrist_.position - (swim_.offset() - carry_.swim) - lasting_swim;
    const Vec3 place = wrist.position - swim_.offset();
    orbit_.add(kept, head, place - head.neck, moved - head.shift,
               small_turn_between(wrist_.orientation, wrist.orientation));
    wrist_ = wrist;
    const bool moving = !is_hand_resting();
    const Vec3 orbit = moving ? orbit_.take_turn(stance, place - head.neck) : Vec3::Zero();
    const bool orbiting = moving && orbit_.recent_turn().squaredNorm() > kOrbitingRad * kOrbitingRad;
    const float owed = orbiting ? 1 : kept;
    neck_shift_ = owed * neck_shift_ + head.shift;
    wrist_shift_ = (orbiting ? 1 : left_after(head.elapsed, kLeadMemory)) * wrist_shift_ + moved;
    const float orbit_rad = orbit.dot(stance.up);
    orbit_rad_ = owed * orbit_rad_ + orbit_rad;
    head_rad_ = (head.turning ? 1 : owed) * head_rad_ + head.turn.dot(stance.up);
    turned_rad_ *= head.turning ? 1 : owed;

    carry_ = {{Quat::Identity(), lasting_swim}, swim_.offset()};
    Vec3 turn = Vec3::Zero();
    if (moving) {
        const float turn_rad = allowed_rad(head, stance);
        orbit_rad_ -= turn_rad;
        head_rad_ -= turn_rad;
        turned_rad_ += turn_rad;
        turn = orbit + (turn_rad - orbit_rad) * stance.up;
    }
    Vec3 own = moved;
    if (turn.squaredNorm() > kTinySquared) {
        // The turn is taken about where the neck was, and from where the wrist was.
        const Vec3 pivot = head.neck - neck_shift_;
        const Vec3 arm = place - wrist_shift_ - pivot;
        const Quat rotation = Quat(1, turn.x() / 2, turn.y() / 2, turn.z() / 2).normalized();
        const Vec3 swing = rotation * arm - arm;
        wrist_shift_ -= swing;
        own -= swing;
        carry_.motion = {rotation, pivot - rotation * pivot + lasting_swim};
    }
    if (wrist_shift_.dot(neck_shift_) > 0) {
        const Vec3 shift = share_seen(wrist_shift_, neck_shift_, kTinySquared) * neck_shift_;
        neck_shift_ -= shift;
        wrist_shift_ -= shift;
        own -= shift;
        carry_.motion.position += shift;
    }
    travel_m_ = std::max(0.0F, own.norm() - kWanderMPerS * head.elapsed.count());
}

/// The chest may turn as far as the head has turned or is about to, or to where the head faces. It may also
/// go back to where it was, give or take the swim of a hand that was not at rest.
float CarryEstimator::allowed_rad(const HeadMove& head, const Stance& stance) const {
    constexpr Seconds kHeadLag = from_ms(200);
    const float spin_rad_per_s = head.turn.dot(stance.up) / head.elapsed.count();
    const float swim_rad = kDelay.count() * std::abs(spin_rad_per_s);
    const float ahead_rad = head_rad_ + kHeadLag.count() * spin_rad_per_s;
    return std::clamp(orbit_rad_, std::min({0.0F, ahead_rad, stance.twist_rad, -turned_rad_ - swim_rad}),
                      std::max({0.0F, ahead_rad, stance.twist_rad, -turned_rad_ + swim_rad}));
}

}  // namespace barehand
