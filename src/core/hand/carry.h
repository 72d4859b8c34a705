#pragma once

#include "core/hand/pose.h"

namespace barehand {

/// What the head did at one step. Vectors are in the world, and a turn is a rotation vector.
struct HeadMove {
    Seconds elapsed{0};
    Vec3 neck = Vec3::Zero();  // where it is now
    Vec3 shift = Vec3::Zero();
    Vec3 turn = Vec3::Zero();
    bool turning = false;  // or only just stopped
};

/// The body under the head, as it was last taken to be.
struct Stance {
    Vec3 up = Vec3::UnitY();
    Vec3 neck_to_shoulder = Vec3::Zero();
    float twist_rad = 0;  // how far left of the chest the head faces
};

/// What the body is told of a hand.
struct WristSighting {
    bool active = false;
    bool tracked = false;
    /// The filtered position, but the tracker's own orientation: a dead zone would hide the start of a turn.
    Pose pose;
};

/// The part of a hand's movement that was not the arm's.
struct Carry {
    /// How the body moved the hand at this step. Whatever is fixed to the body goes along with `motion * it`.
    Pose motion;
    /// How far the tracker has displaced the hand because the head is turning.
    Vec3 swim = Vec3::Zero();
};

/// A head-worn tracker shows a resting hand as moving a little while the head turns, because the two are
/// measured at different moments and the cameras distort.
class Swim {
public:
    /// Returns the part of the offset that has, at this step, turned out to last.
    Vec3 step(const HeadMove& head, const Vec3& hand);
    void restart(const Vec3& hand);

    [[nodiscard]] const Vec3& offset() const { return offset_; }
    [[nodiscard]] bool is_under_way() const { return under_way_; }
    [[nodiscard]] bool is_hand_resting() const { return under_way_ || moving_for_ == Seconds(0); }

private:
    Vec3 recent_hand_ = Vec3::Zero();  // a running mean
    Vec3 start_ = Vec3::Zero();
    Vec3 head_turn_ = Vec3::Zero();
    Vec3 offset_ = Vec3::Zero();
    Vec3 peak_spin_ = Vec3::Zero();  // of the head, in rad/s
    float lasting_share_ = 0;
    Seconds moving_for_{0};
    bool under_way_ = false;
};

/// How a hand goes round the neck as one piece with the body. The wrist's orientation and its path must both
/// show it. They are summed with the same fading, so for a true turn they agree at any pace.
class Orbit {
public:
    /// `arm` runs from the neck to the wrist.
    void add(float kept, const HeadMove& head, const Vec3& arm, const Vec3& arm_shift,
             const Vec3& wrist_turn);
    /// The turn since the last call, which may take back an earlier one.
    Vec3 take_turn(const Stance& stance, const Vec3& arm);

    [[nodiscard]] const Vec3& recent_turn() const { return turn_; }

private:
    Vec3 head_turn_ = Vec3::Zero();
    Vec3 wrist_turn_ = Vec3::Zero();
    Vec3 path_ = Vec3::Zero();
    float stretch_m2_ = 0;  // the arm's length times its growth
    Vec3 turn_ = Vec3::Zero();
};

/// Takes for the body's movement whatever the head and a hand both did: a turn is the hand's orbit, as far as
/// the head allows, and a shift must show in the neck and in the wrist.
class CarryEstimator {
public:
    void step(const HeadMove& head, const Stance& stance, const WristSighting& hand);
    void reset();

    [[nodiscard]] const Carry& carry() const { return carry_; }
    [[nodiscard]] bool is_hand_resting() const { return swim_.is_hand_resting(); }
    /// How far the arm itself moved the wrist at this step, beyond a resting hand's wander.
    [[nodiscard]] float travel_m() const { return travel_m_; }

private:
    [[nodiscard]] float allowed_rad(const HeadMove& head, const Stance& stance) const;

    Carry carry_;
    Swim swim_;
    Orbit orbit_;
    Pose wrist_;
    bool has_wrist_ = false;
    float travel_m_ = 0;
    float turned_rad_ = 0;  // since the head was last still
    // Not yet matched. Angles are about the spine.
    float head_rad_ = 0;
    float orbit_rad_ = 0;
    Vec3 neck_shift_ = Vec3::Zero();
    Vec3 wrist_shift_ = Vec3::Zero();
};

/// The rotation vector between two orientations that are close together.
inline Vec3 small_turn_between(const Quat& from, const Quat& to) {
    const Quat turn = to * from.conjugate();
    return (turn.w() < 0 ? -2.0F : 2.0F) * turn.vec();
}

/// Faster than this, a head or a body is turning and not swaying.
inline constexpr float kTurningRadPerS = from_degrees(10);

}  // namespace barehand
