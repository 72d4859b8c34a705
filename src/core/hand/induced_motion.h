#pragma once

#include "core/hand/pose.h"

namespace barehand {

/// The head's motion over one step. Vectors are in the world, and `turn` is a rotation vector.
struct HeadMotion {
    Seconds elapsed{0};
    Vec3 neck = Vec3::Zero();   // the present position
    Vec3 shift = Vec3::Zero();  // of the neck
    Vec3 turn = Vec3::Zero();
    bool turning = false;  // stays set briefly after the head stops
};

/// The estimate of the torso from the previous step.
struct TorsoState {
    Vec3 up = Vec3::UnitY();
    Vec3 neck_to_shoulder = Vec3::Zero();
    float twist_rad = 0;  // how far left of the chest the head faces
};

/// One hand's input to the body estimate.
struct WristSample {
    bool active = false;
    bool tracked = false;
    /// The position is the filtered one. The orientation is the tracker's own, because the filter's dead zone
    /// would hide the start of a turn.
    Pose pose;
};

/// The part of a hand's motion that the arm did not cause.
struct InducedMotion {
    /// The rigid transform by which the body moved the hand at this step. Apply it, as `motion * anchor`, to
    /// anything that should stay fixed to the body.
    Pose motion;
    /// The hand's present apparent displacement due to swim. Subtract it from the hand's position.
    Vec3 swim = Vec3::Zero();
};

/// Estimates swim: the apparent motion of a resting hand while the head turns. A head-worn tracker causes it
/// by measuring the head and the hand at different times, and by lens distortion. A displacement counts as
/// swim while its size and direction are within what the head's rotation can cause.
class SwimEstimator {
public:
    /// When the swim ends, the offset decays to zero. Returns the part of this step's decay that is a
    /// persistent tracking error and no movement of the hand's.
    Vec3 step(const HeadMotion& head, const Vec3& hand);
    void restart(const Vec3& hand);

    [[nodiscard]] const Vec3& offset() const { return offset_; }
    [[nodiscard]] bool is_active() const { return active_; }
    [[nodiscard]] bool is_hand_resting() const { return active_ || moving_for_ == Seconds(0); }

private:
    Vec3 mean_hand_ = Vec3::Zero();  // the hand's position, low-passed
    Vec3 start_ = Vec3::Zero();      // the hand's position when the swim began
    Vec3 head_turn_ = Vec3::Zero();  // since then
    Vec3 offset_ = Vec3::Zero();
    Vec3 peak_spin_ = Vec3::Zero();  // of the head, in rad/s
    float persistent_fraction_ = 0;
    Seconds moving_for_{0};
    bool active_ = false;
};

/// Estimates the rotation of a hand about the neck as one rigid body with the torso. Both the wrist's
/// orientation and its path must show that rotation. They go through leaky integrators with the same decay,
/// so for a true turn of the body they agree at any speed.
class OrbitEstimator {
public:
    /// Integrates one step. `decay` is the integrators' factor, and `arm` runs from the neck to the wrist.
    void add(float decay, const HeadMotion& head, const Vec3& arm, const Vec3& arm_shift,
             const Vec3& wrist_turn);
    /// Returns the change in the estimated rotation since the last call, which may undo an earlier one.
    Vec3 take_turn(const TorsoState& torso, const Vec3& arm);

    [[nodiscard]] const Vec3& recent_turn() const { return turn_; }

private:
    Vec3 head_turn_ = Vec3::Zero();
    Vec3 wrist_turn_ = Vec3::Zero();
    Vec3 path_ = Vec3::Zero();
    float stretch_m2_ = 0;  // the arm's length times its growth
    Vec3 turn_ = Vec3::Zero();
};

/// Estimates one hand's InducedMotion as the motion that the head and the hand have in common. The rotation
/// is the hand's orbit about the neck, limited by how far the head has turned. The translation is what both
/// the neck and the wrist show.
class InducedMotionEstimator {
public:
    void step(const HeadMotion& head, const TorsoState& torso, const WristSample& hand);
    void reset();

    [[nodiscard]] const InducedMotion& induced() const { return induced_; }
    [[nodiscard]] bool is_hand_resting() const { return swim_.is_hand_resting(); }
    /// How far the arm itself moved the wrist at this step, beyond a resting hand's wander.
    [[nodiscard]] float travel_m() const { return travel_m_; }

private:
    [[nodiscard]] float limited_yaw_rad(const HeadMotion& head, const TorsoState& torso) const;

    InducedMotion induced_;
    SwimEstimator swim_;
    OrbitEstimator orbit_;
    Pose wrist_;
    bool has_wrist_ = false;
    float travel_m_ = 0;
    float turned_rad_ = 0;  // attributed to the body since the head was last still
    // Motion that has not yet been attributed to the body. The angles are about the spine.
    float head_rad_ = 0;
    float orbit_rad_ = 0;
    Vec3 neck_shift_ = Vec3::Zero();
    Vec3 wrist_shift_ = Vec3::Zero();
};

/// The rotation vector between two nearby orientations, by the small-angle approximation.
inline Vec3 small_rotation_between(const Quat& from, const Quat& to) {
    const Quat turn = to * from.conjugate();
    return (turn.w() < 0 ? -2.0F : 2.0F) * turn.vec();
}

/// Above this angular speed a head is turning, and not merely swaying.
inline constexpr float kTurningRadPerS = from_degrees(10);

}  // namespace barehand
