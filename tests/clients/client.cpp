#include "clients/client.h"

#include <thread>

#include "system/monado/headless.h"

namespace barehand::test {
namespace {

constexpr double kClientFrameS = 1.0 / 90;

}  // namespace

Client::Client(const std::string& config) : sandbox(GetParam(), config) {
    if (GetParam().runtime == LayerStack::kMonado) {
        remote_.emplace().send({}, 0);
    }
}

void Client::TearDown() {
    app.reset();
    EXPECT_EQ(sandbox.take_validation_errors(), "");
    const std::string log = sandbox.log();
    EXPECT_THAT(log, testing::HasSubstr(remote_ ? "tracking hands on Monado" : "tracking hands on Barehand"));
    EXPECT_THAT(log, testing::Not(testing::HasSubstr("passing every call through")));
    EXPECT_EQ(log.find(kValidationLayer) != std::string::npos, GetParam().validation == LayerStack::kBelow)
        << log;
}

bool Client::is_offered(std::string_view extension) {
    std::uint32_t count = 0;
    check(xrEnumerateInstanceExtensionProperties(nullptr, 0, &count, nullptr));
    std::vector<XrExtensionProperties> offered(count, {XR_TYPE_EXTENSION_PROPERTIES});
    check(xrEnumerateInstanceExtensionProperties(nullptr, count, &count, offered.data()));
    return std::any_of(offered.begin(), offered.end(),
                       [&](const auto& one) { return one.extensionName == extension; });
}

void Client::launch(const std::string& name, std::vector<std::string> extensions) {
    app.reset();
    std::erase_if(extensions, [](const std::string& extension) { return !is_offered(extension); });
    if (remote_) {
        extensions.emplace_back(platform::kClockExtension);
    }
    app.emplace(name, XR_API_VERSION_1_0, extensions);
}

void Client::act(Side side, Posture posture) {
    constexpr double kChangeS = 0.15;
    in_sight_[side] = posture != Posture::kOutOfSight;
    const auto change_to = [&](const sim::Shape& shape, const Curls& curls) {
        story_.hand(side).at(story_time_s_).shape(shape, kChangeS);
        curls_[side].change(story_time_s_, kChangeS, curls, sim::Pace::kSmooth);
    };
    if (posture == Posture::kOpen) {
        change_to(sim::relaxed(), Curls::Zero());
    } else if (posture == Posture::kFist) {
        change_to(sim::fist(), Curls::Ones());
    } else if (posture == Posture::kPinch) {
        change_to(sim::pinch(), {0, 0, 0, 1, 0.95F});
    }
}

void Client::open_both_hands() {
    act(kLeft, Posture::kOpen);
    act(kRight, Posture::kOpen);
    play(0.4);
}

void Client::frame_on_replay() {
    trace::Frame frame{trace::from_seconds(story_time_s_), story_.head.pose_at(story_time_s_)};
    frame.focused = focused_;
    for (const Side side : kSides) {
        frame.hands[side].active = frame.hands[side].tracked = in_sight_[side];
        frame.hands[side].joints = story_.hand(side).joints_at(story_time_s_);
    }
    app->next_frame(frame);
    frame_time_ = app->time();
}

void Client::frame_on_monado() {
    PerHand<RemoteHand> hands;
    for (const Side side : kSides) {
        hands[side].pose.position = {side == kLeft ? -0.15F : 0.15F, 1.4F, -0.4F};
        hands[side].tracked = in_sight_[side];
        Curls::Map(hands[side].curls.data()) = curls_[side].at(story_time_s_);
    }
    remote_->send(hands, 0);
    std::this_thread::sleep_for(trace::from_seconds(kClientFrameS));
    frame_time_ = present_time(*app);
}

void Client::play(double seconds) {
    const double end_s = story_time_s_ + seconds;
    while (story_time_s_ < end_s) {
        story_time_s_ += kClientFrameS;
        remote_ ? frame_on_monado() : frame_on_replay();
        tick();
    }
}

bool Client::play_until(const std::function<bool()>& condition) {
    const double give_up_s = story_time_s_ + 10;
    while (!condition() && story_time_s_ < give_up_s) {
        play(kClientFrameS / 2);
    }
    return condition();
}

bool Client::poll() {
    bool profile_changed = false;
    for (const XrEventDataBuffer& event : app->take_events()) {
        if (event.type == XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED) {
            state_ = reinterpret_cast<const XrEventDataSessionStateChanged&>(event).state;
        } else if (event.type == XR_TYPE_EVENT_DATA_INTERACTION_PROFILE_CHANGED) {
            // Proton looks this handle up among its own.
            EXPECT_EQ(reinterpret_cast<const XrEventDataInteractionProfileChanged&>(event).session,
                      app->session);
            profile_changed = true;
        }
    }
    return profile_changed;
}

namespace {

/// Makes an invalid call on purpose, to prove that the validation layer is active in the other tests.
class InvalidApp : public Client {
protected:
    void tick() override {}
};

TEST_P(InvalidApp, IsReportedWhereverThereIsAValidationLayer) {
    launch("wrong");
    app->start_session();
    const XrActionsSyncInfo mistyped{XR_TYPE_FRAME_WAIT_INFO};
    EXPECT_EQ(xrSyncActions(app->session, &mistyped), XR_ERROR_VALIDATION_FAILURE);
    EXPECT_EQ(sandbox.take_validation_errors().find("xrSyncActions") != std::string::npos,
              GetParam().validation != LayerStack::kNone);
}

BAREHAND_CLIENT_AT(LayerStack::all(), InvalidApp);

}  // namespace
}  // namespace barehand::test
