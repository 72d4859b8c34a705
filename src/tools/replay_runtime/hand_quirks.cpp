#include "tools/replay_runtime/hand_quirks.h"

#include "tools/replay_runtime/finger_inputs.h"
#include "tools/simulator/shapes.h"

namespace barehand::replay {
namespace {

/// The profile of the controller that the runtime emulates from a bare hand. Empty if it emulates none.
std::string_view emulated_profile(const Quirks& quirks) {
    return quirks.hands_as_simple_controller  ? kSimpleProfile
           : quirks.hands_as_touch_controller ? trace::kTouchProfile
           : quirks.hands_as_hand_interaction ? kHandInteractionProfile
                                              : "";
}

void leave_on_desk(Side side, const trace::Device& last, trace::Device& device) {
    const Pose desk{Quat::Identity(), Vec3(mirror_sign(side) * 0.5F, 0.7F, -0.3F)};
    device = {.active = true, .profile = last.profile, .grip = last.grip.value_or(desk), .aim = last.aim};
}

void synthesize_joints(Side side, trace::Hand& hand) {
    const Pose wrist{sim::yaw_pitch_roll(0, -60) * sim::palm_inward(), Vec3(0.035F, 0.05F, 0.03F)};
    hand.joints = sim::joints_of(sim::thumbs_up(), side, *hand.device.grip * for_side(wrist, side));
    hand.active = hand.tracked = true;
    hand.data_source = trace::DataSource::kController;
}

}  // namespace

void HandQuirks::apply(const Quirks& quirks, Time now, const trace::Frame& truth, trace::Hand& hand) {
    constexpr Seconds kSwitchToHands = from_ms(500);
    follow_controller(now, hand);
    if (quirks.controllers_stay_on && !hand.device.active) {
        leave_on_desk(side_, last_controller_, hand.device);
    }
    if (quirks.parked_controllers_untracked && !is_held_) {
        hand.device.position_tracked = false;
    }
    if (quirks.hands_or_controllers) {
        const bool shows_controller = hand.device.active && now - held_at_ < kSwitchToHands;
        hand.active = hand.active && !shows_controller;
        hand.device = shows_controller ? hand.device : trace::Device{};
    }
    if (quirks.aim_status_zero) {
        hand.aim.reset();
        hand.system_gesture = hand.menu_pressed = false;
    }
    if (!hand.device.active) {
        emulate_controller(quirks, now, hand);
    } else if (quirks.joints_from_controllers && hand.device.grip && (is_held_ || !hand.active)) {
        synthesize_joints(side_, hand);
    } else if (quirks.fingers_work_controllers && hand.active) {
        add_pinch_and_palm_tap(truth, side_, hand.device.inputs);
    }
}

void HandQuirks::follow_controller(Time now, const trace::Hand& hand) {
    constexpr float kHeldWithinM = from_mm(100);
    const std::optional<Pose>& grip = hand.device.grip;
    if (!hand.device.active || !grip) {
        is_held_ = hand.device.active;
    } else if (hand.active) {
        is_held_ = !((hand.joints[kPalm].pose.position - grip->position).norm() > kHeldWithinM);
    } else {
        // While the hand is not tracked, a controller counts as picked up once it moves.
        is_held_ = is_held_ || !last_controller_.grip || last_controller_.grip->position != grip->position;
    }
    held_at_ = is_held_ ? now : held_at_;
    if (hand.device.active) {
        last_controller_ = hand.device;
    }
}

void HandQuirks::emulate_controller(const Quirks& quirks, Time now, trace::Hand& hand) {
    const std::string_view profile = emulated_profile(quirks);
    if (profile.empty() || !hand.active) {
        delayed_inputs_.clear();
        return;
    }
    hand.device = {.active = true,
                   .profile = std::string(profile),
                   .grip = hand.joints[kPalm].pose,
                   .aim = hand.aim,
                   .inputs = pinch_and_grasp(hand.joints)};
    if (quirks.gestures_press_buttons) {
        add_gesture_buttons(hand.joints, side_, hand.device.inputs);
    }
    if (quirks.late_hand_inputs) {
        delay_inputs(now, hand.device.inputs);
    }
}

void HandQuirks::delay_inputs(Time now, trace::Inputs& inputs) {
    constexpr Seconds kDelay = from_ms(60);
    delayed_inputs_.emplace_back(now, inputs);
    while (delayed_inputs_.size() > 1 && now - delayed_inputs_[1].first >= kDelay) {
        delayed_inputs_.pop_front();
    }
    inputs = delayed_inputs_.front().second;
}

}  // namespace barehand::replay
