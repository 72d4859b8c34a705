#include "tools/replay_runtime/disguises.h"

#include "tools/replay_runtime/finger_inputs.h"
#include "tools/simulator/shapes.h"

namespace barehand::replay {
namespace {

/// Empty for a runtime that shows a bare hand as no device.
std::string_view stand_in_profile(const Habits& habits) {
    return habits.hands_as_simple_controller  ? kSimpleProfile
           : habits.hands_as_touch_controller ? trace::kTouchProfile
           : habits.hands_as_hand_interaction ? kHandInteractionProfile
                                              : "";
}

void leave_on_desk(Side side, const trace::Device& last, trace::Device& device) {
    const Pose desk{Quat::Identity(), Vec3(mirror_sign(side) * 0.5F, 0.7F, -0.3F)};
    device = {.active = true, .profile = last.profile, .grip = last.grip.value_or(desk), .aim = last.aim};
}

void make_up_joints(Side side, trace::Hand& hand) {
    const Pose wrist{sim::yaw_pitch_roll(0, -60) * sim::palm_inward(), Vec3(0.035F, 0.05F, 0.03F)};
    hand.joints = sim::joints_of(sim::thumbs_up(), side, *hand.device.grip * for_side(wrist, side));
    hand.active = hand.tracked = true;
    hand.data_source = trace::DataSource::kController;
}

}  // namespace

void Disguise::apply(const Habits& habits, Time now, const trace::Frame& truth, trace::Hand& hand) {
    constexpr Seconds kSwitchToHands = from_ms(500);
    follow_controller(now, hand);
    if (habits.controllers_stay_on && !hand.device.active) {
        leave_on_desk(side_, last_controller_, hand.device);
    }
    if (habits.parked_controllers_untracked && !is_held_) {
        hand.device.position_tracked = false;
    }
    if (habits.hands_or_controllers) {
        const bool shows_controller = hand.device.active && now - held_at_ < kSwitchToHands;
        hand.active = hand.active && !shows_controller;
        hand.device = shows_controller ? hand.device : trace::Device{};
    }
    if (habits.aim_status_zero) {
        hand.aim.reset();
        hand.system_gesture = hand.menu_pressed = false;
    }
    if (!hand.device.active) {
        show_stand_in(habits, now, hand);
    } else if (habits.joints_from_controllers && hand.device.grip && (is_held_ || !hand.active)) {
        make_up_joints(side_, hand);
    } else if (habits.fingers_work_controllers && hand.active) {
        add_pinch_and_palm_tap(truth, side_, hand.device.inputs);
    }
}

void Disguise::follow_controller(Time now, const trace::Hand& hand) {
    constexpr float kHeldWithinM = from_mm(100);
    const std::optional<Pose>& grip = hand.device.grip;
    if (!hand.device.active || !grip) {
        is_held_ = hand.device.active;
    } else if (hand.active) {
        is_held_ = !((hand.joints[kPalm].pose.position - grip->position).norm() > kHeldWithinM);
    } else {
        // Out of the hand's sight, only a controller that moves can have been picked up.
        is_held_ = is_held_ || !last_controller_.grip || last_controller_.grip->position != grip->position;
    }
    held_at_ = is_held_ ? now : held_at_;
    if (hand.device.active) {
        last_controller_ = hand.device;
    }
}

void Disguise::show_stand_in(const Habits& habits, Time now, trace::Hand& hand) {
    const std::string_view profile = stand_in_profile(habits);
    if (profile.empty() || !hand.active) {
        inputs_in_transit_.clear();
        return;
    }
    hand.device = {.active = true,
                   .profile = std::string(profile),
                   .grip = hand.joints[kPalm].pose,
                   .aim = hand.aim,
                   .inputs = pinch_and_grasp(hand.joints)};
    if (habits.gestures_press_buttons) {
        add_gesture_buttons(hand.joints, side_, hand.device.inputs);
    }
    if (habits.late_hand_inputs) {
        delay_inputs(now, hand.device.inputs);
    }
}

void Disguise::delay_inputs(Time now, trace::Inputs& inputs) {
    constexpr Seconds kDelay = from_ms(60);
    inputs_in_transit_.emplace_back(now, inputs);
    while (inputs_in_transit_.size() > 1 && now - inputs_in_transit_[1].first >= kDelay) {
        inputs_in_transit_.pop_front();
    }
    inputs = inputs_in_transit_.front().second;
}

}  // namespace barehand::replay
