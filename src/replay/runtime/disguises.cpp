#include "replay/runtime/disguises.h"

#include "hand/shape.h"
#include "replay/simulator/shapes.h"

namespace barehand::replay {
namespace {

void present_as_controller(std::string_view profile, std::string_view pinch_input, trace::Hand& hand) {
    constexpr float kPinchGapM = from_mm(10);
    hand.device.active = true;
    hand.device.profile = profile;
    hand.device.grip = hand.joints[kPalm].pose;
    hand.device.aim = hand.aim;
    const bool pinching = gap_m(hand.joints, kThumbTip, hand.joints, kIndexTip) < kPinchGapM;
    hand.device.inputs.set(pinch_input, pinching ? 1.0F : 0.0F);
}

void leave_on_desk(Side side, const trace::Device& before, trace::Device& device) {
    const Pose desk{Quat::Identity(), Vec3(mirror_sign(side) * 0.5F, 0.7F, -0.3F)};
    device = {
        .active = true, .profile = before.profile, .grip = before.grip.value_or(desk), .aim = before.aim};
}

/// A hand that holds a controller is hidden by it.
void make_up_joints(Side side, trace::Hand& hand) {
    constexpr float kHeldWithinM = from_mm(100);
    const Pose grip = *hand.device.grip;
    if (hand.active && (hand.joints[kPalm].pose.position - grip.position).norm() > kHeldWithinM) {
        return;
    }
    const Pose wrist{sim::yaw_pitch_roll(0, -60) * sim::palm_inward(), Vec3(0.035F, 0.05F, 0.03F)};
    hand.joints = sim::joints_of(sim::thumbs_up(), side, grip * for_side(wrist, side));
    hand.active = hand.tracked = true;
    hand.data_source = trace::DataSource::kController;
}

}  // namespace

void disguise(const Habits& habits, Side side, const trace::Device& before, trace::Hand& hand) {
    if (habits.controllers_stay_on && !hand.device.active) {
        leave_on_desk(side, before, hand.device);
    }
    if (hand.device.active) {
        if (habits.joints_from_controllers && hand.device.grip) {
            make_up_joints(side, hand);
        }
    } else if (hand.active && habits.hands_as_simple_controller) {
        present_as_controller(kSimpleProfile, "select/click", hand);
    } else if (hand.active && habits.hands_as_touch_controller) {
        present_as_controller(trace::kTouchProfile, "trigger/value", hand);
    } else if (hand.active && habits.hands_as_hand_interaction) {
        present_as_controller("/interaction_profiles/ext/hand_interaction_ext", "pinch_ext/value", hand);
    }
}

}  // namespace barehand::replay
