#include "tools/simulator/actor.h"

#include <utility>

namespace barehand::sim {
namespace {

void place_device(trace::Device& device, const Joints& joints, Side side) {
    const Pose& palm = joints[kPalm].pose;
    const Quat handle = yaw_pitch_roll(0, 0, 90) * yaw_pitch_roll(0, 60);
    device.grip = palm * for_side({handle, Vec3(0, -0.035F, -0.01F)}, side);
    device.aim = palm * for_side({yaw_pitch_roll(0, 0, 90), Vec3(-0.03F, -0.035F, -0.07F)}, side);
}

}  // namespace

float progress(double elapsed_s, double duration_s, Pace pace) {
    if (elapsed_s >= duration_s) {
        return 1;
    }
    const double x = elapsed_s / duration_s;
    return static_cast<float>(pace == Pace::kSteady ? x : x * x * x * (10 - 15 * x + 6 * x * x));
}

HandActor::HandActor(Side side, float scale)
    : Actor(for_side({at_ease(), Vec3(0.18F, 1.32F, -0.32F)}, side), side),
      scale_(scale),
      shape_(relaxed()) {}

HandActor& HandActor::shape(const Shape& target, double seconds, Pace pace) {
    shape_.change(now(), seconds, target, pace);
    return step(seconds);
}

HandActor& HandActor::reach(JointId joint, const Vec3& place, double seconds) {
    const double arrival_s = now() + seconds;
    const Vec3 from_wrist = joints_at(arrival_s)[joint].pose.position - pose_at(arrival_s).position;
    return move_to(place - from_wrist, seconds);
}

HandActor& HandActor::lose(double seconds) {
    return edit(seconds, [](trace::Hand& hand) { hand.active = hand.tracked = false; });
}

HandActor& HandActor::untracked(double seconds) {
    return edit(seconds, [](trace::Hand& hand) { hand.tracked = false; });
}

HandActor& HandActor::edit(double seconds, Edit change) {
    edits_.push_back({now(), now() + seconds, std::move(change)});
    return step(seconds);
}

HandActor& HandActor::from_now(Edit change) {
    edits_.push_back({now(), kForever, std::move(change)});
    return step(0);
}

HandActor& HandActor::label(const std::string& text) {
    return from_now([text](trace::Hand& hand) { hand.label = text; });
}

HandActor& HandActor::pick_up(std::string_view profile) {
    return from_now([profile = std::string(profile), hand_side = side()](trace::Hand& hand) {
        hand.device.active = true;
        hand.device.profile = profile;
        place_device(hand.device, hand.joints, hand_side);
    });
}

HandActor& HandActor::press(const std::string& input, float value) {
    return from_now([input, value](trace::Hand& hand) { hand.device.inputs.set(input, value); });
}

HandActor& HandActor::put_down() {
    trace::Device resting;
    place_device(resting, joints_at(now()), side());
    return from_now([resting](trace::Hand& hand) {
        hand.device.grip = resting.grip;
        hand.device.aim = resting.aim;
        hand.device.inputs = {};
    });
}

HandActor& HandActor::switch_off() {
    return from_now([](trace::Hand& hand) { hand.device = {}; });
}

Joints HandActor::joints_at(double time_s) const {
    return joints_of(shape_.at(time_s), side(), pose_at(time_s), scale_);
}

void HandActor::apply_edits(double time_s, trace::Hand& hand) const {
    for (const TimedEdit& timed : edits_) {
        if (timed.from_s <= time_s && time_s < timed.to_s) {
            timed.change(hand);
        }
    }
}

}  // namespace barehand::sim
