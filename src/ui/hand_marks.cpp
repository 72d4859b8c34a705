#include "ui/hand_marks.h"

#include "ui/placement.h"

namespace barehand::ui {
namespace {

/// Wider than any headset's view from its centre, so that nothing visible is left out.
constexpr float kViewRad = from_degrees(70);
constexpr float kOutlinePx = 2;

std::optional<Quad> billboard(PanelId panel, const Pose& head, const Vec3& centre, float size_m) {
    // Nearer than this it could not be focused on, and would fill the view.
    constexpr float kNearestM = 0.12F;
    if ((centre - head.position).norm() > kNearestM && is_in_view(head, centre, kViewRad)) {
        return Quad{panel, facing(head, centre), Vec2::Constant(size_m)};
    }
    return std::nullopt;
}

void paint_ring(Canvas& canvas, const Vec2& centre, float radius_px, float thickness_px, Colour colour) {
    canvas.fill_arc(centre, radius_px, thickness_px + 2 * kOutlinePx, 1, kOutlineColour);
    canvas.fill_arc(centre, radius_px, thickness_px, 1, colour);
}

void paint_dot(Canvas& canvas, const Vec2& centre, float radius_px, Colour colour) {
    canvas.fill_disc(centre, radius_px + kOutlinePx, kOutlineColour);
    canvas.fill_disc(centre, radius_px, colour);
}

void paint_skeleton(Canvas& canvas, const std::array<Vec2, kJointCount>& points) {
    constexpr float kBonePx = 2.5F;
    constexpr float kJointPx = 4.5F;
    for (const float outline_px : {kOutlinePx, 0.0F}) {
        for (std::size_t joint = kThumbMetacarpal; joint < kJointCount; ++joint) {
            canvas.fill_capsule(points[parent_of(joint)], points[joint], kBonePx + outline_px,
                                outline_px > 0 ? kOutlineColour : kTextColour);
        }
        for (std::size_t joint = kWrist; joint < kJointCount; ++joint) {
            canvas.fill_disc(points[joint], kJointPx + outline_px,
                             outline_px > 0 ? kOutlineColour : kAccentColour);
        }
    }
}

void paint_cross(Canvas& canvas, const Vec2& centre) {
    for (const float outline_px : {kOutlinePx, 0.0F}) {
        for (const Vec2& arm : {Vec2(13, 13), Vec2(13, -13)}) {
            canvas.fill_capsule(centre - arm, centre + arm, 3 + outline_px,
                                outline_px > 0 ? kOutlineColour : kWarningColour);
        }
    }
    paint_ring(canvas, centre, 34, 5, kWarningColour);
}

}  // namespace

void HandMarks::step(const HandCues& hand, const Pose& head, const settings::DisplayOptions& options,
                     bool is_menu_open, Seconds elapsed) {
    using Hands = settings::DisplayOptions::Hands;
    constexpr Seconds kLostFade = from_ms(1500);
    if (!hand.is_tracked()) {
        // A hand that has left the view, or taken up a controller, was not lost.
        const bool was_lost = was_in_use_ && hand.source != Source::kController &&
                              is_in_view(head, joints_[kPalm].pose.position, from_degrees(45));
        shown_ = {.lost = was_lost ? 1 : std::max(0.0F, shown_.lost - elapsed / kLostFade)};
        was_in_use_ = false;
        return;
    }
    joints_ = hand.joints;
    was_in_use_ = options.marks && !hand.asleep && hand.presence == Presence::State::kSteady;
    // The menu covers the hands that the app draws, and hides the joints from it. Its text must show through.
    shown_ = {.skeleton = is_menu_open || options.hands == Hands::kAlways ||
                          (options.hands == Hands::kAwake && !hand.asleep),
              .is_faint = hand.asleep || is_menu_open};
    if (options.marks) {
        shown_.charge = hand.charge;
        shown_.armed_trigger = hand.trigger_armed;
        shown_.stick = hand.stick;
    }
}

std::optional<Quad> HandMarks::hand_quad(Side side, const Pose& head) const {
    constexpr float kSizeM = 0.32F;
    if (!shown_.skeleton && shown_.charge == 0 && !shown_.armed_trigger && shown_.lost == 0) {
        return std::nullopt;
    }
    Eigen::AlignedBox3f bounds;
    for (const Joint& joint : joints_) {
        bounds.extend(joint.pose.position);
    }
    // A mark alone is put at its own depth, and its picture then stays the same as the hand moves.
    const Vec3 centre =
        shown_.skeleton ? bounds.center() : joints_[shown_.armed_trigger ? kIndexTip : kPalm].pose.position;
    return billboard(side == kLeft ? kLeftHandPanel : kRightHandPanel, head, centre, kSizeM);
}

std::optional<Quad> HandMarks::stick_quad(Side side, const Pose& head) const {
    constexpr float kSizeM = 0.14F;
    return shown_.stick ? billboard(side == kLeft ? kLeftStickPanel : kRightStickPanel, head,
                                    shown_.stick->centre, kSizeM)
                        : std::nullopt;
}

void HandMarks::paint_hand(const Quad& quad, const Pose& head, Panel& panel) const {
    constexpr float kChargeRadiusPx = 40;
    constexpr float kFaint = 0.35F;
    std::array<Vec2, kJointCount> points;
    for (std::size_t joint = 0; joint < kJointCount; ++joint) {
        // A joint behind the eye is not drawn.
        points[joint] = pixel_hit(quad, head.position, joints_[joint].pose.position - head.position)
                            .value_or(Vec2::Constant(NAN));
    }
    // The margin keeps the edge transparent.
    const float opacity = shown_.lost > 0 ? shown_.lost : shown_.is_faint && shown_.charge == 0 ? kFaint : 1;
    panel.repaint(panel.bounds().inset(2), opacity, [&](Canvas& canvas) {
        if (shown_.skeleton) {
            paint_skeleton(canvas, points);
        }
        if (shown_.charge > 0) {
            paint_ring(canvas, points[kPalm], kChargeRadiusPx, 9, kHoverColour);
            canvas.fill_arc(points[kPalm], kChargeRadiusPx, 9, shown_.charge, kOnColour);
        }
        if (shown_.armed_trigger) {
            paint_dot(canvas, points[kIndexTip], 7, kWarningColour);
        }
        if (shown_.lost > 0) {
            paint_cross(canvas, points[kPalm]);
        }
    });
}

/// It is drawn as a thumbstick seen from above, so forward is up.
void HandMarks::paint_stick(Panel& panel) const {
    constexpr float kRangePx = 62;
    const Vec2 centre = Vec2::Constant(static_cast<float>(panel.bounds().width) / 2);
    const Vec2 deflection = shown_.stick.value_or(StickDrag{}).deflection;
    const Vec2 knob = centre + kRangePx * Vec2(deflection.x(), -deflection.y());
    panel.repaint(panel.bounds(), 1, [&](Canvas& canvas) {
        paint_ring(canvas, centre, kRangePx, 3, kTextColour);
        canvas.fill_capsule(centre, knob, 2 + kOutlinePx, kOutlineColour);
        canvas.fill_capsule(centre, knob, 2, kAccentColour);
        paint_dot(canvas, centre, 4, kTextColour);
        paint_dot(canvas, knob, 11, deflection.isZero() ? kTextColour : kAccentColour);
    });
}

}  // namespace barehand::ui
