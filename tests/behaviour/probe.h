#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "support/seen.h"

// Helpers for the tests of gesture definitions. A probe is a gesture under test that is bound to the trigger.
namespace barehand::test {

inline constexpr std::string_view kTriggerPath = "trigger/value";
inline constexpr sim::Setup kNoisy{.noise_mm = 0.5F};

/// Settings in which a gesture with these JSON members, and nothing else, pulls the trigger.
inline Options probing(const std::string& members) {
    return {
        .config =
            R"({"start_gate": null, "throw": {"enabled": false}, "bindings": {"trigger": "probe"}, "gestures": {"probe": {)" +
            members + "}}}"};
}

inline Options with_bindings(const std::string& members) {
    return {.config = R"({"bindings": {)" + members + "}}"};
}

/// Plays the story, and returns the trigger presses that the app saw.
inline std::vector<app::Press> pulls_in(const sim::Story& story, const Options& options, Side side = kRight) {
    return watch(story, options).presses_of(side, kTriggerPath);
}

/// Matches a press that starts and ends at these times.
MATCHER_P3(Lasts, from_s, to_s, tolerance_s, "") {
    return std::abs(arg.from_s - from_s) <= tolerance_s && arg.to_s &&
           std::abs(*arg.to_s - to_s) <= tolerance_s;
}

/// Mirrors a position or direction that is written for the right hand.
inline Vec3 mirrored(Side side, const Vec3& place) {
    return {mirror_sign(side) * place.x(), place.y(), place.z()};
}

inline Vec2 stick_of(const Seen& seen, Side side, double time_s) {
    return {seen.input(side, "thumbstick/x", time_s), seen.input(side, "thumbstick/y", time_s)};
}

inline float degrees_between(const Vec3& a, const Vec3& b) { return to_degrees(angle_between(a, b)); }

inline Vec3 ray_of(const Seen& seen, Side side, double time_s) {
    return forward_of(seen.controller(side, time_s).aim.value().orientation);
}

inline Vec3 grip_place(const Seen& seen, Side side, double time_s) {
    return seen.controller(side, time_s).grip.value().position;
}

/// The thumb slid over the fist's top by so many millimetres, outward and forward.
inline sim::Shape with_thumb_slid(const sim::Shape& shape, const Vec2& slide_mm) {
    const Joints joints = sim::joints_of(shape, kRight);
    const Vec3 slide = joints[kPalm].pose.orientation * Vec3(0, slide_mm.x(), -slide_mm.y());
    return sim::with_thumb_tip_at(shape, joints[kThumbTip].pose.position + from_mm(1) * slide);
}

/// Rests the thumb's tip on the side of a curled finger's middle joint.
inline sim::Shape with_thumb_on(const sim::Shape& shape, Finger finger) {
    const Joint joint = sim::joints_of(shape, kRight)[tip_of(finger) - 2];
    return sim::with_thumb_tip_at(shape, joint.pose.position + Vec3(-0.017F, -0.014F, 0.01F));
}

/// Both hands meet, thumb tip to thumb tip and index tip to index tip, and then part.
inline void frame_a_diamond(sim::Story& story, double seconds) {
    const double start_s = std::max(story.left.now(), story.right.now());
    for (const Side side : kSides) {
        sim::HandActor& hand = story.hand(side).at(start_s);
        const Pose before = hand.pose_at(start_s);
        hand.shape(sim::flat(), 0.4).meanwhile().turn_to(sim::palm_forward() * sim::yaw_pitch_roll(28), 0.4);
        hand.meanwhile().reach(kIndexTip, mirrored(side, {0.008F, 1.55F, -0.4F}), 0.4).hold(seconds);
        hand.move_to(before.position, 0.4).meanwhile().turn_to(sim::at_ease(), 0.4);
        hand.meanwhile().shape(sim::relaxed(), 0.4).hold(0.4);
    }
}

}  // namespace barehand::test
