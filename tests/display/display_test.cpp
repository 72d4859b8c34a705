// The display through the real loader, on software devices.
#include <nlohmann/json.hpp>

#include "display/display_fixture.h"
#include "support/seen.h"

namespace barehand::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

const std::string kWithoutCard = R"({"display": {"notices": false}})";

TEST_F(Display, VulkanShowsWhatWasPainted) {
    make_game();
    check_read_back(*game_, *app_, *device_);
    EXPECT_EQ(vulkan_spy().allocations, 0);
    EXPECT_EQ(calls("xrDestroySwapchain"), 2);
}

TEST_F(Display, VulkanFillsBgraToo) {
    make_game();
    replay::SwapchainOffer offer = device_->offer();
    offer.formats.pop_back();
    app_->runtime().offer_swapchains(offer);
    check_read_back(*game_, *app_, *device_);
}

TEST_F(Display, OpenGlShowsWhatWasPaintedAndRestoresAllState) {
    device_ = make_opengl_device();
    make_game();
    check_read_back(*game_, *app_, *device_);
}

TEST_F(Display, WithNothingToShowThereIsNoLayerSwapchainOrGraphicsCall) {
    for (const bool is_opengl : {false, true}) {
        app_.reset();
        device_ = is_opengl ? make_opengl_device(&opengl_use_) : make_vulkan_device();
        // The card has been seen in an earlier run.
        start({.files = {{"state/barehand/card-seen/test", ""}}});
        game_->show(fist(), [&] { ASSERT_THAT(game_->added_layers(), IsEmpty()); });
        app_->destroy_session();
        EXPECT_GT(game_->most_squeeze, 0.9F);
        EXPECT_EQ(calls("xrCreateSwapchain") + vulkan_spy().look_ups + opengl_use_.look_ups, 0);
    }
}

TEST_F(Display, OneSettingTurnsItAllOff) {
    start({.config = R"({"display": {"enabled": false, "hands": "always"}})"});
    game_->show(diamond(), [&] { ASSERT_THAT(game_->added_layers(), IsEmpty()); });
    EXPECT_EQ(calls("xrCreateSwapchain") + vulkan_spy().look_ups, 0);
    EXPECT_THAT(app_->log(), Not(HasSubstr("is off")));
}

TEST_F(Display, GoesQuietAgainAndThenFreesItsSwapchain) {
    start();
    game_->show(resting(1));
    EXPECT_TRUE(game_->layer_of(ui::kMenuPanel));
    std::size_t blank_frames = 0;
    game_->show(resting(12), [&] { blank_frames += game_->layer_of(ui::kBlankPanel) ? 1 : 0; });
    EXPECT_EQ(blank_frames, 3);
    EXPECT_THAT(game_->added_layers(), IsEmpty());

    const std::uint64_t images = calls("xrAcquireSwapchainImage");
    game_->show(resting(61));
    EXPECT_EQ(calls("xrAcquireSwapchainImage"), images);
    EXPECT_EQ(calls("xrDestroySwapchain"), 1);
    EXPECT_EQ(vulkan_spy().allocations, 0);
    game_->show(diamond());
    EXPECT_TRUE(game_->layer_of(ui::kMenuPanel));
}

TEST_F(Display, APanelThatHasNotChangedIsNotUploadedAgain) {
    device_ = make_opengl_device(&opengl_use_);
    start();
    game_->show(resting(1));
    const std::uint64_t images = calls("xrAcquireSwapchainImage");
    opengl_use_.uploads.clear();
    sim::Story turning = resting(1);
    turning.head.turn_by(sim::yaw_pitch_roll(40), 0.5);
    game_->show(turning);
    EXPECT_EQ(calls("xrAcquireSwapchainImage"), images);

    // A stick's mark changes beside the card.
    sim::Story drag = resting(0.5);
    drag.left.shape(sim::pinch(kMiddle), 0.15).hold(0.3).move_by({0.04F, 0, 0}, 0.4);
    game_->show(drag);
    ASSERT_TRUE(game_->layer_of(ui::kMenuPanel));
    EXPECT_THAT(opengl_use_.uploads, Not(IsEmpty()));
    for (const ui::Rect& upload : opengl_use_.uploads) {
        EXPECT_TRUE(intersection_of(upload, ui::kAtlasPlaces[ui::kMenuPanel]).is_empty());
    }
}

TEST_F(Display, APanelAppearsInTimeHoweverFastItChanges) {
    std::size_t opened_at = 0;
    const std::vector<trace::Frame> frames = rehearsed([&](Player& player) {
        player.each_step = [&] {
            opened_at = player.overlay().menu() == nullptr ? player.frames().size() : opened_at;
        };
        player.make_diamond();
    });
    // A page of gestures whose meters all follow the index finger.
    nlohmann::json config = nlohmann::json::parse(kWithoutCard);
    for (char name = 'a'; name < 'l'; ++name) {
        config["gestures"][std::string(2, name)]["curl"] = {
            {"fingers", "index"}, {"on_deg", 200}, {"off_deg", 20}};
        config["bindings"]["trigger"].push_back(std::string(2, name));
    }
    start({.config = config.dump()});
    game_->show(std::span(frames).first(opened_at + 1));
    sim::Story busy(kSlowTracker);
    for (int round = 0; round < 8; ++round) {
        for (const Side side : kSides) {
            busy.hand(side)
                .shape(sim::blend(sim::relaxed(), sim::fist(), 0.7F), 0.1)
                .shape(sim::relaxed(), 0.1);
        }
    }
    int frames_without = 0;
    game_->show(busy, [&] { frames_without += game_->layer_of(ui::kMenuPanel) ? 0 : 1; });
    EXPECT_GT(frames_without, 0);
    EXPECT_LE(frames_without, 12);
}

TEST_F(Display, TheAppGetsNoInputFromTheMenuAndItsChangesLast) {
    const auto stiff_fist = [] {
        sim::Story story = resting(1);
        sim::Shape stiff = sim::relaxed();
        stiff.rightCols<3>() = sim::blend(sim::relaxed(), sim::fist(), 0.28F).rightCols<3>();
        story.right.shape(stiff, 0.15).hold(0.5).shape(sim::relaxed(), 0.15).hold(0.3);
        return story;
    }();
    const std::vector<trace::Frame> frames = rehearsed([](Player& player) {
        player.make_diamond();
        player.make(sim::fist());
        player.click("Sliders");
        player.slide("Fist", 0.1F);
        player.click("Resume");
    });
    start({.files = {{"config/barehand/config.json", "{}"}}});
    game_->show(stiff_fist);
    EXPECT_LT(game_->most_squeeze, 0.5F);
    game_->most_squeeze = 0;
    game_->show(frames);
    // A finger that is near its shape gives an analog value of up to this much.
    EXPECT_LT(std::max(game_->most_trigger, game_->most_squeeze), 0.1F);
    EXPECT_FALSE(game_->layer_of(ui::kMenuPanel));
    game_->show(stiff_fist);
    EXPECT_GT(game_->most_squeeze, 0.5F);
    EXPECT_EQ(read_file(app_->folder() / "config/barehand/config.json"), "{}");
    EXPECT_THAT(read_file(app_->folder() / "config/barehand/menu/test.json"), HasSubstr("on_deg"));
}

TEST_F(Display, ACalibrationIsKeptAndItsRecordingSaved) {
    const std::vector<trace::Frame> frames = rehearsed([](Player& player) {
        player.pinch_gap_mm = 19;
        player.make_diamond();
        player.click("Calibrate");
        player.click("Start");
        player.wait(2.5);
        for (int attempt = 0; attempt < 3; ++attempt) {
            player.make(sim::pinch(kIndex, 19), {kRight}, 0.5);
        }
        player.click("Stop");
        player.click("Save recording");
        // The rehearsal has no home folder to keep it in, so its page stays. Resume is on both.
        player.click("Keep");
        player.click("Resume");
        player.make(sim::pinch(kIndex, 19));
    });
    start({.files = {{"config/barehand/config.json", "{}"}}});
    game_->show(frames);
    EXPECT_GT(game_->most_trigger, 0.9F);
    EXPECT_TRUE(std::filesystem::exists(app_->folder() / "state/barehand/calibration.jsonl"));
}

TEST_F(Display, ARecordingOfTheMenuReplaysAsItWasAndChangesNoSettings) {
    const std::vector<trace::Frame> frames = rehearsed([](Player& player) {
        player.make_diamond();
        player.click("Sliders");
        player.click("Pinch +");
        player.click("Resume");
        player.make(sim::fist());
    });
    const platform::TemporaryFolder folder;
    const std::string file = (folder.path() / "recorded.jsonl").string();
    start({.variables = {{"BAREHAND_RECORD", file}}});
    game_->show(frames);
    app_.reset();

    const std::vector<trace::Frame> recorded = read_frames(file);
    EXPECT_EQ(std::ranges::count(recorded, true, &trace::Frame::resumed), 1);
    EXPECT_THAT(watch(recorded).pressed(), testing::ElementsAre("right squeeze/value"));

    start({.files = {{"config/barehand/config.json", "{}"}}, .variables = {{"BAREHAND_PLAY", file}}});
    game_->show(frames);
    EXPECT_GT(game_->most_squeeze, 0.9F);
    EXPECT_FALSE(std::filesystem::exists(app_->folder() / "config/barehand/menu"));
}

TEST_F(Display, TheAppGetsNoJointsWhileTheMenuIsUp) {
    start();
    XrHandTrackerEXT tracker = app_->make_tracker(kRight);
    game_->show(diamond());
    EXPECT_FALSE(app_->locate_hand(tracker).active);
    game_->show(resting(26));
    EXPECT_FALSE(game_->layer_of(ui::kMenuPanel));
    EXPECT_TRUE(app_->locate_hand(tracker).active);
}

TEST_F(Display, AHandIsDrawnWhereItIsWhateverTheReferenceSpace) {
    for (const std::vector<std::string>& quirks : {std::vector<std::string>{}, {"no_stage"}}) {
        app_.reset();
        start({.config = R"({"display": {"hands": "always"}})", .quirks = quirks});
        sim::Story story(kSlowTracker);
        story.right.reach(kMiddleProximal, {0.1F, 1.5F, -0.4F}).hold(1);
        story.recentre(0.5, {sim::yaw_pitch_roll(50), {0.3F, 1.5F, 0.2F}});
        game_->show(story);
        const std::optional<replay::SubmittedLayer> hand = game_->layer_of(ui::kRightHandPanel);
        ASSERT_TRUE(hand && hand->space_in_world);
        const Pose in_world = hand.value().space_in_world.value() * hand.value().poses[0];
        EXPECT_LT((in_world.position - Vec3(0.1F, 1.5F, -0.4F)).norm(), 0.05F);
        EXPECT_EQ(hand.value().quad.layerFlags, XR_COMPOSITION_LAYER_BLEND_TEXTURE_SOURCE_ALPHA_BIT);
    }
}

TEST_F(Display, ShowsNothingWithoutFocusAndComesBack) {
    start();
    game_->show(diamond());
    sim::Story away = resting(0.5);
    away.unfocus(0, 1);
    game_->show(away);
    EXPECT_THAT(game_->added_layers(), IsEmpty());
    game_->show(resting(0.5));
    EXPECT_TRUE(game_->layer_of(ui::kMenuPanel));
}

TEST_F(Display, SaysWhenTheRuntimeTracksNoHands) {
    start();
    sim::Story story(kSlowTracker);
    story.head.hold(5);
    game_->show(story);
    EXPECT_TRUE(game_->layer_of(ui::kNoticePanel));
}

TEST_F(Display, KeepsTheMenuWhenThereIsRoomForOneLayerOnly) {
    start();
    game_->own_layer_count = 15;
    game_->show(diamond());
    EXPECT_EQ(game_->added_layers().size(), 1);
    EXPECT_TRUE(game_->layer_of(ui::kMenuPanel));
}

TEST_F(Display, TurnsOffWithNoRoomForALayer) {
    start();
    game_->own_layer_count = 16;
    expect_off_because("the app's own composition layers leave no room");
}

TEST_F(Display, TurnsOffForAnUnknownGraphicsApi) {
    make_game();
    const XrBaseInStructure metal{XR_TYPE_GRAPHICS_BINDING_METAL_KHR};
    game_->start_session(&metal);
    expect_off_because("it cannot draw with the app's graphics API");
}

TEST_F(Display, TurnsOffWithoutAFormatThatItCanFill) {
    make_game();
    replay::SwapchainOffer offer = device_->offer();
    offer.formats.resize(1);
    app_->runtime().offer_swapchains(offer);
    game_->start_session();
    expect_off_because("the runtime offers no 8-bit sRGB swapchain");
}

TEST_F(Display, TurnsOffWhenTheDeviceRunsOutOfMemory) {
    start();
    vulkan_spy().is_out_of_memory = true;
    expect_off_because("vkAllocateMemory failed");
}

TEST_F(Display, ALostDeviceTakesTheMenuAwayAndGivesTheHandsBack) {
    start({.config = kWithoutCard});
    XrHandTrackerEXT tracker = app_->make_tracker(kRight);
    game_->show(diamond());
    vulkan_spy().is_device_lost = true;
    game_->show(resting(0.5));
    EXPECT_TRUE(app_->locate_hand(tracker).active);
    game_->show(diamond());
    expect_off_because("the Vulkan device is lost");
}

TEST_F(Display, TurnsOffWhenAnySwapchainCallFails) {
    for (const std::string function :
         {"xrEnumerateSwapchainFormats", "xrCreateSwapchain", "xrEnumerateSwapchainImages",
          "xrAcquireSwapchainImage", "xrWaitSwapchainImage", "xrReleaseSwapchainImage"}) {
        app_.reset();
        make_game();
        app_->runtime().fail(function, XR_ERROR_RUNTIME_FAILURE);
        game_->start_session();
        expect_off_because(function + " failed");
    }
}

TEST_F(Display, AFrameThatIsRefusedWithItsQuadsGoesThroughWithout) {
    start();
    game_->show(resting(1));
    app_->runtime().fail("xrEndFrame", XR_ERROR_LAYER_INVALID);
    expect_off_because("xrEndFrame refused its quads");
}

TEST_F(Display, AnAppsOwnFaultyFrameFailsAsItWouldAndLeavesTheDisplayOn) {
    start();
    game_->show(resting(1));
    EXPECT_EQ(result_of([&] { game_->submit(); }), XR_ERROR_CALL_ORDER_INVALID);
    game_->show(resting(0.1));
    EXPECT_TRUE(game_->layer_of(ui::kMenuPanel));
}

TEST_F(Display, AnImageThatIsLateOnlyDelaysTheDisplay) {
    start();
    app_->runtime().fail("xrWaitSwapchainImage", XR_TIMEOUT_EXPIRED, 5);
    game_->show(resting(1));
    EXPECT_TRUE(game_->layer_of(ui::kMenuPanel));
}

TEST_F(Display, ANewSessionGetsItBackAfterAFailure) {
    start();
    app_->runtime().fail("xrCreateSwapchain", XR_ERROR_OUT_OF_MEMORY);
    expect_off_because("xrCreateSwapchain failed");
    app_->destroy_session();
    game_->start_session();
    game_->show(resting(1));
    EXPECT_TRUE(game_->layer_of(ui::kMenuPanel));
}

TEST_F(Display, FreesEverythingWhenTheInstanceGoesWithTheMenuOpen) {
    start();
    game_->show(diamond());
    EXPECT_GT(vulkan_spy().allocations, 0);
    app_.reset();
    EXPECT_EQ(vulkan_spy().allocations, 0);
}

}  // namespace
}  // namespace barehand::test
