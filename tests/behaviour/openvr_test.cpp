// The built-in settings for OpenVR games, on simulated hands. Each run is compared with what an ordinary
// OpenXR app gets of the same hands.
#include "behaviour/openvr_game.h"
#include "behaviour/probe.h"

namespace barehand::test {
namespace {

class OpenVr : public testing::TestWithParam<Translator> {};

INSTANTIATE_TEST_SUITE_P(Translators, OpenVr, testing::Values(kXrizer, kOpenComposite),
                         testing::PrintToStringParamName());

sim::Story with_both_hands(const std::function<void(sim::HandActor&)>& script) {
    sim::Story story(kNoisy);
    script(story.left);
    script(story.right);
    return story;
}

sim::Story through_postures() {
    return with_both_hands([](sim::HandActor& hand) {
        for (const Vec3& place : {Vec3(0.2F, 1.3F, -0.4F), Vec3(0.4F, 1.8F, -0.3F), Vec3(0.1F, 1, -0.3F)}) {
            hand.move_to(mirrored(hand.side(), place), 0.4);
            for (const Quat& turn :
                 {sim::palm_down(), sim::palm_forward(), sim::palm_inward(), sim::palm_up()}) {
                hand.turn_to(turn, 0.3);
            }
        }
    });
}

/// Over both hands and every frame from `from_s` on.
float worst_of(const std::vector<GameFrame>& game, const Seen& plain,
               const std::function<float(const GameHand&, const trace::Hand&)>& measure, double from_s = 0) {
    float worst = -1;
    for (std::size_t frame = 0; frame < game.size(); ++frame) {
        for (const Side side : kSides) {
            if (game[frame].time_s >= from_s && plain.frames[frame].hands[side].controller.grip) {
                EXPECT_TRUE(game[frame].hands[side].raw.valid());
                worst = std::max(worst, measure(game[frame].hands[side], plain.frames[frame].hands[side]));
            }
        }
    }
    EXPECT_GE(worst, 0) << "there was no controller";
    return worst;
}

float off_the_ray_deg(const GameHand& game, const trace::Hand& plain) {
    return degrees_between(game.pointer, forward_of(plain.controller.aim.value().orientation));
}

float off_the_palm_deg(const GameHand& game, const trace::Hand& plain) {
    return to_degrees(game.grip.orientation.angularDistance(plain.controller.grip.value().orientation));
}

float off_the_palm_m(const GameHand& game, const trace::Hand& plain) {
    return (game.grip.position - plain.controller.grip.value().position).norm();
}

TEST_P(OpenVr, ThePointerIsOnTheRayInEveryPostureAndAsEachController) {
    const auto frames = through_postures().frames();
    const Seen plain = watch(frames);
    EXPECT_LT(worst_of(play_game(frames, GetParam()), plain, off_the_ray_deg), 0.1F);
    for (const std::string& profile : {kValveIndex, kVive}) {
        const std::string name = profile.substr(std::string_view("/interaction_profiles/").size());
        const auto game =
            play_game(frames, GetParam(), {.config = R"({"profiles": ")" + name + "\"}"}, profile);
        EXPECT_LT(worst_of(game, plain, off_the_ray_deg), 3) << profile;
    }
}

TEST_P(OpenVr, ThePointerStaysPutThroughAPinchThatJogsTheHand) {
    for (const sim::Shape& pinch : {sim::pinch(), sim::closed_pinch()}) {
        for (const Quat& posture : {sim::at_ease(), sim::palm_down(), sim::palm_forward()}) {
            const sim::Story story = with_both_hands([&](sim::HandActor& hand) {
                hand.turn_to(posture).hold(1).shape(pinch, 0.2).meanwhile().move_by({0, -0.006F, 0}, 0.2);
                hand.meanwhile()
                    .turn_by(sim::yaw_pitch_roll(0, -4), 0.2)
                    .hold(0.4)
                    .shape(sim::relaxed(), 0.2);
            });
            const auto game = play_game(story.frames(), GetParam());
            for (const Side side : kSides) {
                const auto clicks = [&](const GameFrame& frame) { return frame.hands[side].clicks; };
                const auto released =
                    std::find_if_not(std::ranges::find_if(game, clicks), game.end(), clicks);
                ASSERT_NE(released, game.end());
                const auto before = game.begin() + 89;
                for (auto frame = std::ranges::find_if(game, clicks); frame <= released; ++frame) {
                    ASSERT_LT(degrees_between(frame->hands[side].pointer, before->hands[side].pointer), 0.5F);
                }
            }
        }
    }
}

TEST_P(OpenVr, AGrippedThingFollowsThePalmWithNoJumpAtEitherEnd) {
    const sim::Story story = with_both_hands([](sim::HandActor& hand) {
        hand.turn_to(sim::palm_forward()).hold(0.5).shape(sim::fist(), 0.2).hold(0.5);
        hand.turn_to(sim::palm_inward(), 1).meanwhile().move_by({0, 0.1F, -0.1F}, 1);
        hand.turn_to(sim::palm_forward(), 1).shape(sim::relaxed(), 0.2).hold(0.8);
    });
    const Seen plain = watch(story);
    const auto game = play_game(story.frames(), GetParam());
    const std::vector held(game.begin(), game.begin() + 288);
    EXPECT_LT(worst_of(held, plain, off_the_palm_deg, 1.2), 0.1F);
    EXPECT_LT(worst_of(game, plain, off_the_ray_deg, 3.9), 0.1F);
    EXPECT_GT(worst_of(game, plain, off_the_palm_deg, 3.9), 45) << "or there was nothing to ease";
    EXPECT_LT(worst_of(game, plain, off_the_palm_m), from_mm(0.1F));
    EXPECT_LT(worst_of(game, plain,
                       [](const GameHand& ours, const trace::Hand& theirs) {
                           return (ours.index_tip - theirs.joints[kIndexTip].pose.position).norm();
                       }),
              from_mm(0.1F));
    for (auto frame = game.begin() + 20; frame != game.end(); ++frame) {
        for (const Side side : kSides) {
            const Location& raw = frame->hands[side].raw;
            const Velocity moved =
                velocity_between(frame[-1].hands[side].raw.pose, raw.pose, Seconds(1.0F / 90));
            ASSERT_LT(to_degrees(moved.angular.norm()) / 90, 6) << frame->time_s;
            ASSERT_LT((moved.angular - raw.velocity.angular).norm(), 1) << frame->time_s;
        }
    }
}

TEST_P(OpenVr, AClosedPinchThatCarriesSomethingFollowsThePalmToo) {
    const sim::Story story = with_both_hands([](sim::HandActor& hand) {
        hand.hold(0.5).shape(sim::closed_pinch(), 0.2).hold(0.3).move_by({0, 0.2F, 0}, 0.6).hold(0.3);
    });
    EXPECT_LT(worst_of(play_game(story.frames(), GetParam()), watch(story), off_the_palm_deg, 1.6), 0.1F);
}

TEST_P(OpenVr, AThrowLeavesAtTheVelocityThatWasMeant) {
    const Vec3 meant(0, 1, -3);
    for (const sim::Shape& grasp : {sim::fist(), sim::pinch()}) {
        const sim::Story story = with_both_hands([&](sim::HandActor& hand) {
            const Vec3 reach = meant * (0.3F / 1.875F);
            hand.hold(0.2).shape(grasp, 0.2).move_by(-0.4F * reach, 0.5).at(1.05).move_by(reach, 0.3);
            hand.at(1.25).shape(sim::flat(), 0.06).hold(1);
        });
        const auto game = play_game(story.frames(), GetParam());
        for (const Side side : kSides) {
            const auto holds = [&](const GameFrame& at) {
                return at.hands[side].grabs || at.hands[side].clicks;
            };
            const auto let_go = std::find_if_not(std::ranges::find_if(game, holds), game.end(), holds);
            ASSERT_NE(let_go, game.end());
            // The raw pose is 10 cm from the grip, so a turn of the grip would show in its velocity.
            for (const auto frame : {let_go, let_go + 1}) {
                const Location& raw = frame->hands[side].raw;
                const Vec3 differenced =
                    (raw.pose.position - frame[-5].hands[side].raw.pose.position) * 90 / 5;
                EXPECT_LT((raw.velocity.linear - meant).norm(), 0.15F * meant.norm());
                EXPECT_LT((differenced - meant).norm(), 0.15F * meant.norm());
            }
        }
    }
}

TEST_P(OpenVr, ItAppliesUnderSettingsThatDoNotSetTheGrip) {
    const auto frames = through_postures().frames();
    const std::string own_file = "config/barehand/config.json";
    for (const Options& options :
         {Options{.config = "social"}, Options{.config = R"({"aim": {"source": "head"}})"},
          Options{.files = {{own_file, R"({"extends": "shooter"})"}}},
          Options{.files = {{own_file, R"({"grip": {"source": "palm"}})"}},
                  .variables = {{"BAREHAND_CONFIG_ONLY", "1"}}}}) {
        const Seen plain = watch(frames, options);
        EXPECT_LT(worst_of(play_game(frames, GetParam(), options), plain, off_the_ray_deg), 0.1F);
    }
}

TEST_P(OpenVr, ItOutlastsAStepToTheNextPreset) {
    sim::Story story =
        with_both_hands([](sim::HandActor& hand) { hand.turn_to(sim::palm_forward()).hold(3); });
    story.left.at(0.5).shape(sim::peace(), 0.2).hold(0.5).shape(sim::relaxed(), 0.2);
    const Options options{.config = R"({"commands": {"next_preset": "peace"}, "preset_cycle": "shooter"})"};
    const Seen plain = watch(story, options);
    ASSERT_GT(degrees_between(ray_of(plain, kRight, 0.4), ray_of(plain, kRight, 2.9)), 30);
    EXPECT_LT(worst_of(play_game(story.frames(), GetParam(), options), plain, off_the_ray_deg, 2.5), 0.1F);
}

TEST_P(OpenVr, AUsersFileOrAPresetThatSetsTheGripWins) {
    const auto frames = through_postures().frames();
    const std::string own_file = "config/barehand/apps/" + GetParam().app_name + ".json";
    const auto game_with = [&](const std::string& text) {
        return play_game(frames, GetParam(), {.files = {{own_file, text}}});
    };
    EXPECT_LT(worst_of(game_with(R"({"grip": {"source": "palm"}})"), watch(frames), off_the_palm_deg), 0.1F);
    EXPECT_LT(worst_of(game_with(R"({"extends": "dcs", "awake": null, "one_hand": false})"),
                       watch(frames, {.config = R"({"extends": "dcs", "awake": null, "one_hand": false})"}),
                       off_the_palm_deg),
              0.1F);
    EXPECT_LT(worst_of(game_with(R"({"grip": {"pointer": {"turn_deg": [-20.6, 0, 0]}}})"), watch(frames),
                       [](const GameHand& game, const trace::Hand& plain) {
                           return degrees_between(forward_of(game.raw.pose.orientation),
                                                  forward_of(plain.controller.aim.value().orientation));
                       }),
              0.1F);
}

TEST(OpenVrSettings, LeaveAnAppOfAnotherNameAlone) {
    const auto frames = through_postures().frames();
    const Seen plain = watch(frames);
    for (const Translator& another :
         {Translator{"XRizer tools", "Unity", 0}, Translator{"My OpenComposite_Game", "XRizer 2", 0}}) {
        const auto game = play_game(frames, another);
        EXPECT_LT(worst_of(game, plain, off_the_palm_deg), 0.1F);
        EXPECT_GT(worst_of(game, plain, off_the_ray_deg), 45);
    }
}

}  // namespace
}  // namespace barehand::test
