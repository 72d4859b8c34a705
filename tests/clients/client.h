#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <optional>

#include "clients/layer_stack.h"
#include "support/test_app.h"
#include "system/monado/remote.h"

namespace barehand::test {

enum class Posture { kOutOfSight, kOpen, kFist, kPinch };

/// The base of apps that imitate one engine's OpenXR calls, played by a simulated user with bare hands. They
/// are written from descriptions of the engines' behaviour, and contain none of their code. Any call that
/// fails ends the test.
class Client : public testing::TestWithParam<LayerStack> {
protected:
    explicit Client(const std::string& config = "");

    /// What the engine does in each frame.
    virtual void tick() = 0;
    void TearDown() override;

    /// Replaces `app` by a new one, enabling those of the extensions that are available.
    void launch(const std::string& name, std::vector<std::string> extensions = {});
    static bool is_offered(std::string_view extension);

    void act(Side side, Posture posture);
    void open_both_hands();
    void set_focused(bool focused) { focused_ = focused; }

    void play(double seconds);
    /// Plays frames until the condition is true. Returns false if it is still false after ten simulated
    /// seconds.
    [[nodiscard]] bool play_until(const std::function<bool()>& condition);

    [[nodiscard]] XrTime frame_time() const { return frame_time_; }
    /// Polls events, and returns whether an interaction profile has changed.
    bool poll();
    [[nodiscard]] bool has_focus() const { return state_ == XR_SESSION_STATE_FOCUSED; }

    LayerStackSandbox sandbox;
    std::optional<app::App> app;

private:
    using Curls = Eigen::Matrix<float, 5, 1>;

    void frame_on_replay();
    void frame_on_monado();

    sim::Story story_;
    PerHand<sim::Track<Curls>> curls_{sim::Track<Curls>(Curls::Zero()), sim::Track<Curls>(Curls::Zero())};
    PerHand<bool> in_sight_{};
    bool focused_ = true;
    double story_time_s_ = 0;
    XrTime frame_time_ = 0;
    XrSessionState state_ = XR_SESSION_STATE_UNKNOWN;
    std::optional<Remote> remote_;
};

inline bool lies_on(Side side, const XrPosef& pose) {
    constexpr float kOffCentreM = 0.05F;
    return (side == kLeft ? -pose.position.x : pose.position.x) > kOffCentreM;
}

}  // namespace barehand::test

#define BAREHAND_CLIENT_AT(stacks, client) \
    INSTANTIATE_TEST_SUITE_P(Client, client, testing::ValuesIn(stacks), testing::PrintToStringParamName())
