#pragma once

#include <gmock/gmock.h>

#include "display/graphical_game.h"
#include "display/vulkan_spy.h"
#include "support/simulated_player.h"
#include "support/test_app.h"

namespace barehand::test {

inline constexpr sim::Setup kSlowTracker{.rate_hz = 30, .noise_mm = 0.3F};

inline sim::Story resting(double seconds) {
    sim::Story story(kSlowTracker);
    story.left.hold(seconds);
    story.right.hold(seconds);
    return story;
}

/// The frames of a simulated player, who reads no file.
inline std::vector<trace::Frame> rehearsed(const std::function<void(Player&)>& act) {
    const Sandbox sandbox;
    Player player(kSlowTracker);
    player.wait(0.5);
    act(player);
    return player.frames();
}

inline std::vector<trace::Frame> diamond() {
    return rehearsed([](Player& player) { player.make_diamond(); });
}

inline sim::Story fist() {
    sim::Story story = resting(0.5);
    story.right.shape(sim::fist(), 0.15).hold(0.4).shape(sim::relaxed(), 0.15).hold(0.3);
    return story;
}

class Display : public testing::Test {
protected:
    void SetUp() override { vulkan_spy() = {}; }

    void make_game(Options options = {}) {
        options.start_session = false;
        app_ = std::make_unique<TestApp>(options);
        game_ = std::make_unique<GraphicalGame>(*app_, *device_);
    }

    void start(const Options& options = {}) {
        make_game(options);
        game_->start_session();
    }

    [[nodiscard]] std::uint64_t calls(const std::string& function) const {
        return app_->runtime().calls(function);
    }

    void expect_off_because(const std::string& cause) {
        game_->show(fist());
        game_->show(diamond(), [&] { ASSERT_THAT(game_->added_layers(), testing::IsEmpty()); });
        EXPECT_GT(game_->most_squeeze, 0.9F);
        const std::string log = app_->log();
        EXPECT_THAT(log, testing::HasSubstr("the display in the headset is off, because " + cause));
        EXPECT_EQ(log.find("is off, because"), log.rfind("is off, because")) << log;
        EXPECT_EQ(vulkan_spy().allocations, 0);
    }

    OpenGlUse opengl_use_;
    std::unique_ptr<TestDevice> device_ = make_vulkan_device();
    std::unique_ptr<TestApp> app_;
    std::unique_ptr<GraphicalGame> game_;
};

}  // namespace barehand::test
