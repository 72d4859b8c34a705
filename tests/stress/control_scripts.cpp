#include "stress/control_scripts.h"

#include "behaviour/probe.h"

namespace barehand::test {
namespace {

constexpr double kChangeS = 0.2;

sim::HandActor& hand_of(Scene& scene) { return scene.story.hand(scene.side); }

void let_go(Scene& scene) { hand_of(scene).label("").shape(sim::flat(), kChangeS).hold(0.4); }

ControlScript held(const std::string& name, const sim::Shape& shape, const std::string& meant) {
    return {name, [=](Scene& scene) {
                hand_of(scene).label(meant).shape(shape, kChangeS);
                scene.pause();
                let_go(scene);
            }};
}

ControlScript tapped(Finger finger, const std::string& meant) {
    return {"taps for " + meant, [=](Scene& scene) {
                for (int tap = 0; tap < 3; ++tap) {
                    hand_of(scene).label(meant).shape(sim::pinch(finger), 0.15).hold(0.15);
                    hand_of(scene).shape(sim::relaxed(), 0.15).label("").hold(0.35);
                }
            }};
}

/// Quick enough that a release which comes late runs into the next press.
ControlScript double_click() {
    return {"double click", [](Scene& scene) {
                for (int click = 0; click < 2; ++click) {
                    hand_of(scene).label("trigger").shape(sim::pinch(), 0.1).hold(0.12);
                    hand_of(scene).label("").shape(sim::relaxed(), 0.1).hold(0.08);
                }
            }};
}

ControlScript drag() {
    return {"drag", [](Scene& scene) {
                hand_of(scene).shape(sim::pinch(kMiddle), kChangeS).hold(0.6).label("stick");
                hand_of(scene).move_by({0, 0, -0.07F}, 0.4);
                scene.pause();
                let_go(scene);
            }};
}

ControlScript snap_turn() {
    return {"snap turn", [](Scene& scene) {
                hand_of(scene).shape(sim::pinch(kMiddle), kChangeS).hold(0.6).label("stick");
                hand_of(scene).move_by({mirror_sign(scene.side) * 0.07F, 0, 0}, 0.4);
                scene.pause();
                let_go(scene);
            }};
}

ControlScript gun() {
    return {"gun", [](Scene& scene) {
                hand_of(scene).label("squeeze").shape(sim::fist(), kChangeS).hold(0.8);
                hand_of(scene).shape(sim::finger_gun(), kChangeS);
                scene.pause();
                hand_of(scene).label("squeeze trigger").shape(sim::finger_gun(1), 0.15);
                scene.pause();
                hand_of(scene).label("squeeze").shape(sim::finger_gun(), 0.15).hold(0.4);
                let_go(scene);
            }};
}

ControlScript wrist_tap() {
    return {"wrist tap", [](Scene& scene) {
                sim::Story& story = scene.story;
                scene.side = kRight;
                story.left.shape(sim::flat(), 0.2).turn_to(sim::yaw_pitch_roll(-25), 0.4);
                const Joint wrist = story.left.joints_at(story.left.now())[kWrist];
                const Vec3 skin = wrist.pose.position + Vec3(0, wrist.radius_m + 0.008F, 0);
                const Vec3 up(0, 0.1F, 0);
                story.right.shape(sim::flat(), 0.2).turn_to(sim::yaw_pitch_roll(75, -15), 0.4);
                story.right.reach(kIndexTip, skin + up, 0.6).hold(0.2);
                story.left.at(story.right.now()).label("menu");
                story.right.reach(kIndexTip, skin, 0.3).hold(1);
                story.left.at(story.right.now()).label("");
                story.right.move_by(up, 0.3);
            }};
}

ControlScript pause_and_resume() {
    return {"pause", [](Scene& scene) {
                for (const std::string meant : {"", "trigger"}) {
                    frame_a_diamond(scene.story, 1.5);
                    hand_of(scene).hold(0.5).label(meant).shape(sim::pinch(), kChangeS).hold(0.6);
                    let_go(scene);
                }
            }};
}

ControlScript dwell() {
    return {"dwell", [](Scene& scene) {
                hand_of(scene).reach(kPalm, mirrored(scene.side, {0.2F, 1.5F, -0.45F}), 1).hold(1.5);
                hand_of(scene).move_by(mirrored(scene.side, {-0.1F, 0, 0}), 0.6);
                hand_of(scene).hold(0.3).label("trigger").hold(1.5).label("");
                scene.pause();
            }};
}

ControlScript flick() {
    return {
        "flick", [](Scene& scene) {
            hand_of(scene).turn_to(sim::palm_inward(), 1).label("squeeze").shape(sim::finger_gun(), kChangeS);
            scene.pause();
            hand_of(scene).label("squeeze trigger").turn_by(sim::yaw_pitch_roll(0, 40), 0.15).hold(0.2);
            hand_of(scene).label("squeeze").turn_to(sim::palm_inward(), 0.6);
            let_go(scene);
        }};
}

ControlScript thumb_stick() {
    return {"thumb stick", [](Scene& scene) {
                const bool walks = scene.side == kLeft;
                const sim::Shape resting = walks ? with_thumb_on(sim::thumbs_up(), kIndex)
                                                 : with_thumb_on(sim::finger_gun(), kMiddle);
                hand_of(scene).label("squeeze").shape(walks ? sim::thumbs_up() : sim::finger_gun(), kChangeS);
                hand_of(scene).hold(0.3).shape(resting, kChangeS).hold(0.8).label("squeeze stick");
                hand_of(scene).shape(with_thumb_slid(resting, walks ? Vec2(0, 14) : Vec2(18, 0)), kChangeS);
                scene.pause();
                hand_of(scene).label("squeeze").shape(resting, kChangeS).hold(0.4);
                let_go(scene);
            }};
}

/// What the index, middle, ring and little pinches and the fist press, when held still.
std::vector<ControlScript> held_shapes(const std::array<std::string, 5>& meant) {
    return {held("pinch", sim::pinch(), meant[0]),
            held("middle pinch", sim::pinch(kMiddle), meant[1]),
            held("ring pinch", sim::pinch(kRing), meant[2]),
            held("little pinch", sim::pinch(kLittle), meant[3]),
            held("fist", sim::fist(), meant[4]),
            held("peace", sim::peace(), "")};
}

}  // namespace

void Scene::pause() {
    pauses_s.push_back(story.hand(side).hold(1).now());
    story.hand(side).hold(kLongestFaultS + 1);
}

std::vector<ControlScript> scripts_for(const std::string& preset) {
    if (preset == "dcs" || preset == "msfs") {
        const std::string meant = preset == "dcs" ? "stick" : "trigger";
        std::vector<ControlScript> acts = held_shapes({meant, meant, meant, meant, ""});
        acts.push_back(tapped(kIndex, meant));
        return acts;
    }
    std::vector<ControlScript> acts = held_shapes({"trigger", "", "primary", "secondary", "squeeze"});
    const std::map<std::string, std::vector<ControlScript>> more{
        {"default",
         {tapped(kIndex, "trigger"), double_click(), tapped(kMiddle, "stick_click"), drag(), gun(),
          wrist_tap(), pause_and_resume()}},
        {"seated", {tapped(kIndex, "trigger"), tapped(kMiddle, "stick_click"), drag(), gun()}},
        {"social", {drag(), snap_turn(), gun(), wrist_tap()}},
        {"shooter", {tapped(kIndex, "trigger"), drag(), snap_turn(), gun(), thumb_stick()}},
        {"finger-gun", {tapped(kIndex, "trigger"), drag(), flick()}},
        {"tremor", {drag(), dwell()}}};
    acts.insert(acts.end(), more.at(preset).begin(), more.at(preset).end());
    return acts;
}

Scene perform(const ControlScript& act, const std::string& preset, const sim::Setup& setup, Side side) {
    Scene scene{sim::Story(setup), side};
    // With tremor, a hand that comes to rest in view is meant to click.
    const Vec3 place = preset == "tremor" ? Vec3(0.25F, 1.1F, -0.25F) : Vec3(0.16F, 1.52F, -0.45F);
    for (const Side each : kSides) {
        scene.story.hand(each).reach(kPalm, mirrored(each, place));
    }
    scene.pause();
    scene.story.hand(other(side)).at(hand_of(scene).now());
    act.script(scene);
    hand_of(scene).hold(1);
    return scene;
}

}  // namespace barehand::test
