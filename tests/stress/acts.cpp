#include "stress/acts.h"

#include "behaviour/probe.h"

namespace barehand::test {
namespace {

constexpr double kChangeS = 0.2;

sim::HandActor& hand_of(Stage& stage) { return stage.story.hand(stage.side); }

void let_go(Stage& stage) { hand_of(stage).label("").shape(sim::flat(), kChangeS).hold(0.4); }

Act held(const std::string& name, const sim::Shape& shape, const std::string& meant) {
    return {name, [=](Stage& stage) {
                hand_of(stage).label(meant).shape(shape, kChangeS);
                stage.pause();
                let_go(stage);
            }};
}

Act tapped(Finger finger, const std::string& meant) {
    return {"taps for " + meant, [=](Stage& stage) {
                for (int tap = 0; tap < 3; ++tap) {
                    hand_of(stage).label(meant).shape(sim::pinch(finger), 0.15).hold(0.15);
                    hand_of(stage).shape(sim::relaxed(), 0.15).label("").hold(0.35);
                }
            }};
}

/// Quick enough that a release which comes late runs into the next press.
Act double_click() {
    return {"double click", [](Stage& stage) {
                for (int click = 0; click < 2; ++click) {
                    hand_of(stage).label("trigger").shape(sim::pinch(), 0.1).hold(0.12);
                    hand_of(stage).label("").shape(sim::relaxed(), 0.1).hold(0.08);
                }
            }};
}

Act drag() {
    return {"drag", [](Stage& stage) {
                hand_of(stage).shape(sim::pinch(kMiddle), kChangeS).hold(0.6).label("stick");
                hand_of(stage).move_by({0, 0, -0.07F}, 0.4);
                stage.pause();
                let_go(stage);
            }};
}

Act snap_turn() {
    return {"snap turn", [](Stage& stage) {
                hand_of(stage).shape(sim::pinch(kMiddle), kChangeS).hold(0.6).label("stick");
                hand_of(stage).move_by({mirror_sign(stage.side) * 0.07F, 0, 0}, 0.4);
                stage.pause();
                let_go(stage);
            }};
}

Act gun() {
    return {"gun", [](Stage& stage) {
                hand_of(stage).label("squeeze").shape(sim::fist(), kChangeS).hold(0.8);
                hand_of(stage).shape(sim::finger_gun(), kChangeS);
                stage.pause();
                hand_of(stage).label("squeeze trigger").shape(sim::finger_gun(1), 0.15);
                stage.pause();
                hand_of(stage).label("squeeze").shape(sim::finger_gun(), 0.15).hold(0.4);
                let_go(stage);
            }};
}

Act wrist_tap() {
    return {"wrist tap", [](Stage& stage) {
                sim::Story& story = stage.story;
                stage.side = kRight;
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

Act pause_and_resume() {
    return {"pause", [](Stage& stage) {
                for (const std::string meant : {"", "trigger"}) {
                    frame_a_diamond(stage.story, 1.5);
                    hand_of(stage).hold(0.5).label(meant).shape(sim::pinch(), kChangeS).hold(0.6);
                    let_go(stage);
                }
            }};
}

Act dwell() {
    return {"dwell", [](Stage& stage) {
                hand_of(stage).reach(kPalm, mirrored(stage.side, {0.2F, 1.5F, -0.45F}), 1).hold(1.5);
                hand_of(stage).move_by(mirrored(stage.side, {-0.1F, 0, 0}), 0.6);
                hand_of(stage).hold(0.3).label("trigger").hold(1.5).label("");
                stage.pause();
            }};
}

Act flick() {
    return {
        "flick", [](Stage& stage) {
            hand_of(stage).turn_to(sim::palm_inward(), 1).label("squeeze").shape(sim::finger_gun(), kChangeS);
            stage.pause();
            hand_of(stage).label("squeeze trigger").turn_by(sim::yaw_pitch_roll(0, 40), 0.15).hold(0.2);
            hand_of(stage).label("squeeze").turn_to(sim::palm_inward(), 0.6);
            let_go(stage);
        }};
}

Act thumb_stick() {
    return {"thumb stick", [](Stage& stage) {
                const bool walks = stage.side == kLeft;
                const sim::Shape resting = walks ? with_thumb_on(sim::thumbs_up(), kIndex)
                                                 : with_thumb_on(sim::finger_gun(), kMiddle);
                hand_of(stage).label("squeeze").shape(walks ? sim::thumbs_up() : sim::finger_gun(), kChangeS);
                hand_of(stage).hold(0.3).shape(resting, kChangeS).hold(0.8).label("squeeze stick");
                hand_of(stage).shape(with_thumb_slid(resting, walks ? Vec2(0, 14) : Vec2(18, 0)), kChangeS);
                stage.pause();
                hand_of(stage).label("squeeze").shape(resting, kChangeS).hold(0.4);
                let_go(stage);
            }};
}

/// What the index, middle, ring and little pinches and the fist press, when held still.
std::vector<Act> held_shapes(const std::array<std::string, 5>& meant) {
    return {held("pinch", sim::pinch(), meant[0]),
            held("middle pinch", sim::pinch(kMiddle), meant[1]),
            held("ring pinch", sim::pinch(kRing), meant[2]),
            held("little pinch", sim::pinch(kLittle), meant[3]),
            held("fist", sim::fist(), meant[4]),
            held("peace", sim::peace(), "")};
}

}  // namespace

void Stage::pause() {
    pauses_s.push_back(story.hand(side).hold(1).now());
    story.hand(side).hold(kLongestFaultS + 1);
}

std::vector<Act> acts_of(const std::string& preset) {
    if (preset == "dcs" || preset == "msfs") {
        const std::string meant = preset == "dcs" ? "stick" : "trigger";
        std::vector<Act> acts = held_shapes({meant, meant, meant, meant, ""});
        acts.push_back(tapped(kIndex, meant));
        return acts;
    }
    std::vector<Act> acts = held_shapes({"trigger", "", "primary", "secondary", "squeeze"});
    const std::map<std::string, std::vector<Act>> more{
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

Stage perform(const Act& act, const std::string& preset, const sim::Setup& setup, Side side) {
    Stage stage{sim::Story(setup), side};
    // With tremor, a hand that comes to rest in view is meant to click.
    const Vec3 place = preset == "tremor" ? Vec3(0.25F, 1.1F, -0.25F) : Vec3(0.16F, 1.52F, -0.45F);
    for (const Side each : kSides) {
        stage.story.hand(each).reach(kPalm, mirrored(each, place));
    }
    stage.pause();
    stage.story.hand(other(side)).at(hand_of(stage).now());
    act.script(stage);
    hand_of(stage).hold(1);
    return stage;
}

}  // namespace barehand::test
