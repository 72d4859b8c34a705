// Notices and marks, in the pixels that reach the runtime.
#include "display/display_fixture.h"

namespace barehand::test {
namespace {

const std::string kUsersConfig = "config/barehand/config.json";
const Vec3 kRaised(0.1F, 1.5F, -0.42F);

class OnScreen : public Display {
protected:
    /// The card has been seen in an earlier run.
    static Options home_with(const std::string& config) {
        return {.files = {{kUsersConfig, config}, {"state/barehand/card-seen/test", ""}}};
    }

    /// What a notice with these words looks like.
    static std::vector<std::uint8_t> picture_of(const std::string& words,
                                                const std::function<void(Player&, const Sandbox&)>& act,
                                                std::vector<trace::Frame>& frames) {
        const Sandbox home(home_with("{}"));
        Player player(kSlowTracker);
        act(player, home);
        EXPECT_THAT(player.notice(), testing::StartsWith(words));
        frames = player.frames();
        return player.overlay().paint().pictures[ui::kNoticePanel]->bytes;
    }

    /// How many pixels at the right hand are opaque, and of exactly this colour.
    [[nodiscard]] int area_of(ui::Colour colour) const {
        const std::vector<std::uint8_t> rgba = game_->pixels_of(ui::kRightHandPanel);
        const std::array wanted{colour.red, colour.green, colour.blue, colour.alpha};
        int count = 0;
        for (std::size_t at = 0; at < rgba.size(); at += wanted.size()) {
            count += std::equal(wanted.begin(), wanted.end(), &rgba[at]) ? 1 : 0;
        }
        return count;
    }
};

TEST_F(OnScreen, ANoticeSaysWhatTheHandsHaveDone) {
    const auto resume = [](Player& player) {
        player.make_diamond();
        player.click("Resume");
    };
    const auto close = [](Player& player) {
        player.make_diamond();
        player.click("Close");
    };
    const auto vanish = [](Player& player) {
        player.line_up().right.reach(kPalm, kRaised, 0.5).hold(0.5).lose(6);
        player.story.left.lose(7);
        player.story.edit(player.now_s() + 1, sim::kForever, [](trace::Frame& frame) { frame.hands = {}; });
        player.play();
    };
    const std::vector<std::pair<std::string, std::function<void(Player&)>>> cases{
        {"Paused: To resume", close}, {"Resumed", resume}, {"Hands not tracked", vanish}};
    for (const auto& each : cases) {
        app_.reset();
        std::vector<trace::Frame> frames;
        const auto act = [&](Player& player, const Sandbox&) {
            player.wait(0.5);
            each.second(player);
        };
        const std::vector<std::uint8_t> wanted = picture_of(each.first, act, frames);
        start(home_with("{}"));
        game_->show(frames);
        EXPECT_TRUE(game_->pixels_of(ui::kNoticePanel) == wanted) << each.first;
    }
}

TEST_F(OnScreen, ANoticeAnswersAnEdit) {
    struct Edit {
        std::string config;
        std::string logged;
        std::string words;
    };
    for (const Edit& edit :
         {Edit{R"({"extends": "social"})", "preset social", "Preset: social"},
          Edit{R"({"filter": {"enabled": "yes"}})", "filter.enabled", "Settings rejected: config.json"},
          Edit{R"({"filter": {"enabeld": false}})", "enabeld", "Setting ignored: config.json"}}) {
        app_.reset();
        const auto save = [&](const Sandbox& home) {
            std::filesystem::rename(home.write("draft", edit.config), home.folder() / kUsersConfig);
        };
        std::vector<trace::Frame> frames;
        const auto act = [&](Player& player, const Sandbox& home) {
            player.wait(0.5);
            save(home);
            player.reload();
            player.wait(0.5);
        };
        const std::vector<std::uint8_t> wanted = picture_of(edit.words, act, frames);
        start(home_with("{}"));
        game_->show(resting(0.5));
        save(*app_);
        app_->await_log(edit.logged);
        game_->show(resting(0.5));
        game_->show_until([&] { return game_->pixels_of(ui::kNoticePanel) == wanted; }, "not " + edit.words);
    }
}

TEST_F(OnScreen, ARingFillsWhileAGestureChargesAndGoesIfItIsGivenUp) {
    const auto frames = rehearsed([](Player& player) { player.make_diamond(0.6); });
    start(home_with("{}"));
    std::vector<int> areas;
    game_->show(frames, [&] {
        if (game_->layer_of(ui::kRightHandPanel)) {
            areas.push_back(area_of(ui::kOnColour));
        }
    });
    ASSERT_GT(areas.size(), 10);
    EXPECT_GT(areas[areas.size() / 2], areas.front() + 100);
    EXPECT_GT(areas.back(), areas[areas.size() / 2] + 100);
    EXPECT_THAT(game_->added_layers(), testing::IsEmpty());
}

TEST_F(OnScreen, AnArmedTriggerHasADotUntilItIsPulled) {
    start(home_with("{}"));
    sim::Story story = resting(0.5);
    story.right.shape(sim::finger_gun(), 0.2).hold(0.8);
    const std::size_t armed_frames = story.frames().size();
    story.right.shape(sim::finger_gun(1), 0.15).hold(0.4);
    const std::vector<trace::Frame> frames = story.frames();
    game_->show(std::span(frames).first(armed_frames));
    EXPECT_GT(area_of(ui::kWarningColour), 100);
    game_->show(std::span(frames).subspan(armed_frames));
    EXPECT_GT(game_->most_trigger, 0.9F);
    EXPECT_FALSE(game_->layer_of(ui::kRightHandPanel));
}

TEST_F(OnScreen, ALostHandLeavesAMarkThatFades) {
    start(home_with("{}"));
    sim::Story story = resting(0.5);
    story.right.reach(kPalm, kRaised, 0.5).hold(1).lose(4);
    story.left.hold(5.5);
    std::vector<int> opacities;
    game_->show(story, [&] {
        if (const std::optional<replay::SubmittedLayer> mark = game_->layer_of(ui::kRightHandPanel)) {
            EXPECT_LT(((mark->space_in_world.value() * mark->poses[0]).position - kRaised).norm(), 0.03F);
            opacities.push_back(std::ranges::max(game_->pixels_of(ui::kRightHandPanel)));
        }
    });
    ASSERT_GT(opacities.size(), 10);
    EXPECT_TRUE(std::ranges::is_sorted(opacities, std::greater()));
    EXPECT_LT(opacities.back(), opacities.front() / 2);
    EXPECT_FALSE(game_->layer_of(ui::kRightHandPanel));
}

TEST_F(OnScreen, CockpitPresetsDrawAHandOnlyWhileItIsAwake) {
    for (const std::string preset : {"dcs", "msfs"}) {
        app_.reset();
        start(home_with(R"({"extends": ")" + preset + "\"}"));
        sim::Story story(kSlowTracker);
        story.right.move_to({0.2F, 1.0F, -0.3F}).hold(2);
        const std::size_t lowered_frames = story.frames().size();
        story.right.reach(kPalm, kRaised, 0.5).hold(1);
        const std::vector<trace::Frame> frames = story.frames();
        game_->show(std::span(frames).first(lowered_frames));
        EXPECT_FALSE(game_->layer_of(ui::kRightHandPanel)) << preset;
        game_->show(std::span(frames).subspan(lowered_frames));
        EXPECT_GT(area_of(ui::kOutlineColour), 500) << preset;
    }
}

}  // namespace
}  // namespace barehand::test
