#include "hand/carry.h"

#include <algorithm>
#include <cmath>

namespace barehand {
namespace {

/// What is left of something that fades with this time constant.
float left_after(Seconds elapsed, Seconds time_constant) { return time_constant / (time_constant + elapsed); }

/// How much of `expected` is in `seen`, from 0 to 1.
float share_seen(const Vec3& seen, const Vec3& expected, float least_squared_length) {
    return std::clamp(seen.dot(expected) / std::max(expected.squaredNorm(), least_squared_length), 0.0F,
                      1.0F);
}

constexpr float kTinySquaredM = 1e-12F;

}  // namespace

void Swim::restart(const Vec3& hand) {
    *this = {};
    recent_hand_ = hand;
}

Vec3 Swim::step(const HeadMove& head, const Vec3& hand) {
    // The most that is put down to the tracker: a delay behind the head, and a share of its turn.
    constexpr Seconds kDelay = from_ms(25);
    constexpr float kShareOfTurn = 0.04F;
    // Nearly all of it lies along the way that the cameras sweep.
    constexpr float kShareAcross = 0.2F;
    constexpr float kRestM = from_mm(2);
    constexpr Seconds kRestMemory = from_ms(120);
    constexpr Seconds kCatchUp = from_ms(40);

    recent_hand_ = hand + left_after(head.elapsed, kRestMemory) * (recent_hand_ - hand);
    resting_ = (hand - recent_hand_).squaredNorm() < kRestM * kRestM;
    if (!under_way_ && head.turning && resting_) {
        under_way_ = true;
        start_ = hand - offset_;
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
            resting_ = true;
            return Vec3::Zero();
        }
        lasting_share_ = is_explained && moved_m > 0 ? std::min(1.0F, lasting_m / moved_m) : 0;
    }
    constexpr float kNoneSquaredM = 1e-10F;
    const Vec3 given_up =
        offset_.squaredNorm() < kNoneSquaredM ? offset_ : (1 - left_after(head.elapsed, kCatchUp)) * offset_;
    offset_ -= given_up;
    return lasting_share_ * given_up;
}

void CarryEstimator::reset() {
    if (has_wrist_) {
        *this = {};
    }
}

[[gnu::flatten]] void CarryEstimator::step(const HeadMove& head, const Quat& axes, const WristSighting& hand,
                                           bool may_turn) {
    constexpr Seconds kMemory = from_ms(200);
    // The filtered wrist comes last, so what it did earlier than the others was the arm's doing.
    constexpr Seconds kLeadMemory = from_ms(50);
    // The wrist's orientation is the noisiest witness, so it need show only most of a turn.
    constexpr float kWristSlack = 1.5F;
    constexpr float kWanderMPerS = 0.02F;
    const Pose& wrist = hand.pose;
    if (!has_wrist_) {
        has_wrist_ = true;
        wrist_ = wrist;
        swim_.restart(wrist.position);
        return;
    }
    // The head leads a turn of the body, so its balance is kept for as long as either goes on.
    const float kept =
        hand.tracked && !swim_.is_under_way() && !body_is_turning_ ? left_after(head.elapsed, kMemory) : 1;
    const Vec3 lasting_swim = swim_.step(head, wrist.position);
    const Vec3 moved = wrist.position - wrist_.position - (swim_.offset() - carry_.swim) - lasting_swim;
    head_turn_ = (head.turning ? 1 : kept) * head_turn_ + head.turn;
    wrist_turn_ =
        kept * wrist_turn_ + kWristSlack * small_turn_between(wrist_.orientation, wrist.orientation);
    neck_shift_ = kept * neck_shift_ + head.shift;
    wrist_shift_ = (body_is_turning_ ? 1 : left_after(head.elapsed, kLeadMemory)) * wrist_shift_ + moved;
    wrist_ = wrist;

    // The turn is taken about where the neck was, and from where the wrist was.
    const Vec3 pivot = head.neck - neck_shift_;
    const Vec3 arm = wrist.position - swim_.offset() - wrist_shift_ - pivot;
    const Vec3 turn = may_turn && !swim_.is_hand_resting() ? shared_turn(axes, arm) : Vec3::Zero();
    const Quat rotation = Quat(1, turn.x() / 2, turn.y() / 2, turn.z() / 2).normalized();
    const Vec3 swing = rotation * arm - arm;
    head_turn_ -= turn;
    wrist_turn_ -= turn;
    wrist_shift_ -= swing;
    body_is_turning_ = turn.norm() > kTurningRadPerS * head.elapsed.count();

    const Vec3 shift = share_seen(wrist_shift_, neck_shift_, kTinySquaredM) * neck_shift_;
    neck_shift_ -= shift;
    wrist_shift_ -= shift;

    carry_ = {{rotation, pivot - rotation * pivot + shift + lasting_swim}, swim_.offset()};
    travel_m_ = std::max(0.0F, (moved - swing - shift).norm() - kWanderMPerS * head.elapsed.count());
}

Vec3 CarryEstimator::shared_turn(const Quat& axes, const Vec3& arm) const {
    // Nearer the axis than this, a wrist's path says too little to tell the body's turn from its own.
    constexpr float kLeastRadiusM = 0.15F;
    const Vec3 head = axes.conjugate() * head_turn_;
    const Vec3 wrist = axes.conjugate() * wrist_turn_;
    const Vec3 turn = axes * Vec3(wrist.cwiseMax(head.cwiseMin(0)).cwiseMin(head.cwiseMax(0)));
    return turn * share_seen(wrist_shift_ - neck_shift_, turn.cross(arm),
                             kLeastRadiusM * kLeastRadiusM * turn.squaredNorm() + kTinySquaredM);
}

}  // namespace barehand
