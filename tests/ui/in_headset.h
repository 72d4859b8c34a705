#pragma once

#include <gmock/gmock.h>

#include "support/sandbox.h"
#include "support/simulated_player.h"

namespace barehand::test {

inline constexpr sim::Setup kNoisyTracker{.rate_hz = 45, .noise_mm = 0.5F};
inline const std::string kOwnConfig = "config/barehand/config.json";

/// A player with a home of their own, who has seen the card.
class InHeadset : public testing::Test {
protected:
    /// Starts an app, or starts it again.
    Player& start(const std::string& app_name = "test") {
        player_ = std::make_unique<Player>(kNoisyTracker, app_name);
        player_->wait(0.6);
        return *player_;
    }

    Player& start_with(const std::string& config) {
        home_.write(kOwnConfig, config);
        return start();
    }

    Player& open_menu(const std::string& tab = "", const std::string& app_name = "test") {
        start(app_name).make_diamond();
        if (!tab.empty()) {
            player_->click(tab);
        }
        return *player_;
    }

    /// Whether the right hand presses a control by making a shape.
    bool presses(const sim::Shape& shape, std::size_t control) {
        bool pressed = false;
        player_->each_step = [&] {
            pressed = pressed || player_->output().controllers[kRight].channels[control] > 0.5F;
        };
        player_->make(shape);
        player_->each_step = nullptr;
        return pressed;
    }

    [[nodiscard]] std::string file(const std::string& name) const { return read_file(home_.folder() / name); }

    Sandbox home_{{.files = {{kOwnConfig, "{}"}, {"state/barehand/card-seen/test", ""}}}};
    std::unique_ptr<Player> player_;
};

}  // namespace barehand::test
