#include "tools/simulator/default_map_story.h"

namespace barehand::sim {
namespace {

void act_out(HandActor& hand, const std::string& gesture, const Shape& shape, double held_s) {
    hand.shape(shape, 0.15).label(gesture).hold(held_s).label("").shape(relaxed(), 0.15).hold(0.6);
}

void tap_the_left_wrist(Story& story) {
    story.left.at(story.right.now()).shape(flat(), 0.2).turn_to(yaw_pitch_roll(-25), 0.4);
    const Joint wrist = story.left.joints_at(story.left.now())[kWrist];
    const Vec3 skin = wrist.pose.position + Vec3(0, wrist.radius_m + 0.008F, 0);
    const Vec3 up(0, 0.1F, 0);
    story.right.shape(blend(flat(), point(), 0.35F), 0.4)
        .turn_to(yaw_pitch_roll(75, -15), 0.4)
        .reach(kIndexTip, skin + up, 0.4);
    story.right.reach(kIndexTip, skin, 0.2).label("wrist_tap").hold(0.6).label("").move_by(up, 0.2).hold(0.4);
}

void frame_the_diamond(Story& story) {
    story.left.at(story.right.now());
    for (const Side side : kSides) {
        HandActor& hand = story.hand(side);
        hand.shape(flat(), 0.5).meanwhile().turn_to(palm_forward() * yaw_pitch_roll(28), 0.5);
        hand.meanwhile().reach(kIndexTip, {mirror_sign(side) * 0.008F, 1.55F, -0.4F}, 0.5);
        hand.label("diamond").hold(1.5).label("").move_by({mirror_sign(side) * 0.15F, -0.1F, 0}, 0.5);
    }
}

}  // namespace

Story default_map_story(std::uint32_t seed) {
    Story story({.noise_mm = 0.3F, .seed = seed});
    story.left.hold(1);
    HandActor& hand = story.right.turn_to(yaw_pitch_roll(0, 40, -100)).hold(1);
    act_out(hand, "pinch", pinch(), 0.5);
    act_out(hand, "fist", fist(), 0.5);
    hand.shape(finger_gun(), 0.2).label("index_out").hold(0.6).label("");
    act_out(hand, "gun_trigger", finger_gun(1), 0.4);
    act_out(hand, "ring_pinch", pinch(kRing), 0.6);
    act_out(hand, "little_pinch", pinch(kLittle), 0.6);
    hand.shape(pinch(kMiddle), 0.15).hold(0.3).move_by({0.07F, 0, 0}, 0.4);
    act_out(hand, "middle_pinch", pinch(kMiddle), 0.4);
    act_out(hand, "middle_tap", pinch(kMiddle), 0.1);
    tap_the_left_wrist(story);
    frame_the_diamond(story);
    act_out(hand.hold(0.5), "paused pinch", pinch(), 0.5);
    return story;
}

}  // namespace barehand::sim
