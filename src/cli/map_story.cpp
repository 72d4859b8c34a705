#include "cli/map_story.h"

namespace barehand::cli {
namespace {

void act_out(sim::HandActor& hand, const std::string& gesture, const sim::Shape& shape, double held_s) {
    hand.shape(shape, 0.15).label(gesture).hold(held_s).label("").shape(sim::relaxed(), 0.15).hold(0.6);
}

void tap_the_left_wrist(sim::Story& story) {
    story.left.at(story.right.now()).shape(sim::flat(), 0.2).turn_to(sim::yaw_pitch_roll(-25), 0.4);
    const Joint wrist = story.left.joints_at(story.left.now())[kWrist];
    const Vec3 skin = wrist.pose.position + Vec3(0, wrist.radius_m + 0.008F, 0);
    const Vec3 up(0, 0.1F, 0);
    story.right.shape(sim::blend(sim::flat(), sim::point(), 0.35F), 0.4)
        .turn_to(sim::yaw_pitch_roll(75, -15), 0.4)
        .reach(kIndexTip, skin + up, 0.4);
    story.right.reach(kIndexTip, skin, 0.2).label("wrist_tap").hold(0.6).label("").move_by(up, 0.2).hold(0.4);
}

void frame_the_diamond(sim::Story& story) {
    story.left.at(story.right.now());
    for (const Side side : kSides) {
        sim::HandActor& hand = story.hand(side);
        hand.shape(sim::flat(), 0.5).meanwhile().turn_to(sim::palm_forward() * sim::yaw_pitch_roll(28), 0.5);
        hand.meanwhile().reach(kIndexTip, {mirror_sign(side) * 0.008F, 1.55F, -0.4F}, 0.5);
        hand.label("diamond").hold(1.5).label("").move_by({mirror_sign(side) * 0.15F, -0.1F, 0}, 0.5);
    }
}

}  // namespace

sim::Story default_map_story(std::uint32_t seed) {
    sim::Story story({.noise_mm = 0.3F, .seed = seed});
    story.left.hold(1);
    sim::HandActor& hand = story.right.turn_to(sim::yaw_pitch_roll(0, 40, -100)).hold(1);
    act_out(hand, "pinch", sim::pinch(), 0.5);
    act_out(hand, "fist", sim::fist(), 0.5);
    hand.shape(sim::finger_gun(), 0.2).label("index_out").hold(0.6).label("");
    act_out(hand, "gun_trigger", sim::finger_gun(1), 0.4);
    act_out(hand, "ring_pinch", sim::pinch(kRing), 0.6);
    act_out(hand, "little_pinch", sim::pinch(kLittle), 0.6);
    hand.shape(sim::pinch(kMiddle), 0.15).hold(0.3).move_by({0.07F, 0, 0}, 0.4);
    act_out(hand, "middle_pinch", sim::pinch(kMiddle), 0.4);
    act_out(hand, "middle_tap", sim::pinch(kMiddle), 0.1);
    tap_the_left_wrist(story);
    frame_the_diamond(story);
    act_out(hand.hold(0.5), "paused pinch", sim::pinch(), 0.5);
    return story;
}

}  // namespace barehand::cli
