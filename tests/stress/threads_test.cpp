// scripts/sanitize runs this under ThreadSanitizer.
#include <gmock/gmock.h>

#include <atomic>
#include <future>

#include "stress/game_app.h"
#include "stress/script.h"

namespace barehand::test {
namespace {

class Threads : public testing::Test {
protected:
    using Errand = std::function<void(Side, const std::string& unique_name)>;

    /// Between them, every call that the layer intercepts and that an app may make from any thread.
    std::vector<Errand> errands() {
        return {
            [&](Side, auto&) { game.sync(); },
            [&](Side side, auto&) { std::ignore = game.observe(side, now(), game.spaces[other(side)][0]); },
            [&](Side side, auto&) { std::ignore = game.observe(side, now() + 20'000'000); },
            [&](Side side, auto&) {
                std::ignore = game.is_pose_active(game.grip) && game.profile(side).empty();
            },
            [&](Side side, auto&) { check(game.vibrate(game.buzz, side)); },
            [&](Side, auto&) { name_sources(); },
            [&](Side, auto&) {
                XrEventDataBuffer event{XR_TYPE_EVENT_DATA_BUFFER};
                check(xrPollEvent(game.instance, &event));
            },
            [&](Side side, auto&) { use_own_handles(side); },
            [&](Side, const std::string& name) {
                XrActionSet set = game.make_set(name);
                game.suggest(kVive, {{game.make_action(set, "fire", kBoolean), "trigger"}});
                check(xrDestroyAction(game.make_action(set, "spare", kFloat)));
                check(xrDestroyActionSet(set));
            }};
    }

    [[nodiscard]] XrTime now() const { return game.runtime().now(); }

    void name_sources() const {
        // Another thread's sync may change the list, or unbind a source, between any two calls.
        std::array<XrPath, 8> sources{};
        std::uint32_t count = 0;
        const XrBoundSourcesForActionEnumerateInfo action{XR_TYPE_BOUND_SOURCES_FOR_ACTION_ENUMERATE_INFO,
                                                          nullptr, game.grip};
        check(
            xrEnumerateBoundSourcesForAction(game.session, &action, sources.size(), &count, sources.data()));
        if (count > 0) {
            const XrInputSourceLocalizedNameGetInfo source{XR_TYPE_INPUT_SOURCE_LOCALIZED_NAME_GET_INFO,
                                                           nullptr, sources[0],
                                                           XR_INPUT_SOURCE_LOCALIZED_NAME_COMPONENT_BIT};
            EXPECT_THAT(xrGetInputSourceLocalizedName(game.session, &source, 0, &count, nullptr),
                        testing::AnyOf(XR_SUCCESS, XR_ERROR_PATH_UNSUPPORTED));
        }
    }

    void use_own_handles(Side side) const {
        const std::array spaces{game.make_space(game.grip, side),
                                game.make_space(XR_REFERENCE_SPACE_TYPE_VIEW)};
        XrHandTrackerEXT tracker = game.make_tracker(side);
        game.locate_hand(tracker, spaces[1], now());

        const XrViewLocateInfo from_hand{XR_TYPE_VIEW_LOCATE_INFO, nullptr,
                                         XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO, now(), spaces[0]};
        XrViewState state{XR_TYPE_VIEW_STATE};
        std::array<XrView, 2> views{{{XR_TYPE_VIEW}, {XR_TYPE_VIEW}}};
        std::uint32_t count = 0;
        check(xrLocateViews(game.session, &from_hand, &state, views.size(), &count, views.data()));

        const XrSpacesLocateInfo both{
            XR_TYPE_SPACES_LOCATE_INFO, nullptr, game.local, now(), spaces.size(), spaces.data()};
        std::array<XrSpaceLocationData, 2> places{};
        XrSpaceLocations locations{XR_TYPE_SPACE_LOCATIONS, nullptr, places.size(), places.data()};
        check(game.xr.xrLocateSpacesKHR(game.session, &both, &locations));

        check(game.xr.xrDestroyHandTrackerEXT(tracker));
        for (XrSpace space : spaces) {
            check(xrDestroySpace(space));
        }
    }

    void run_errands(unsigned seed) {
        const std::vector<Errand> all = errands();
        std::mt19937 random(seed);
        while (!is_over) {
            all[random() % all.size()](kSides.at(random() % 2), "set" + std::to_string(seed));
            // A pause keeps the threads from falling into step, and leaves the frame loop its turn.
            std::this_thread::sleep_for(std::chrono::microseconds(random() % 500));
        }
    }

    void run_frames(const sim::Story& story) {
        const XrCompositionLayerQuad quad{.type = XR_TYPE_COMPOSITION_LAYER_QUAD,
                                          .space = game.spaces[kLeft][0],
                                          .pose = replay::to_xr(Pose{})};
        story.play([&](const trace::Frame& frame) {
            game.step(frame);
            EXPECT_EQ(flaw_in(game.observe(kRight, game.time())), "");
            game.end_frame({reinterpret_cast<const XrCompositionLayerBaseHeader*>(&quad)});
        });
    }

    GameApp game{"{}", {"reused_handles"}};
    std::atomic<bool> is_over = false;
};

TEST_F(Threads, EightCallAtOnceWhileFramesRunAndTheConfigurationReloads) {
    std::vector<std::future<void>> callers;
    callers.reserve(8);
    for (unsigned seed = 0; seed < 8; ++seed) {
        callers.push_back(std::async(std::launch::async, [this, seed] { run_errands(seed); }));
    }
    auto editor = std::async(std::launch::async, [&] {
        for (const std::string& settings : all_shipped_settings()) {
            game.reconfigure(settings);
        }
    });
    std::mt19937 random(1);
    do {
        EXPECT_NO_THROW(run_frames(story_of(random_script(random, 30), 30)));
    } while (editor.wait_for(Time(0)) != std::future_status::ready);
    is_over = true;
    editor.get();
    for (std::future<void>& caller : callers) {
        caller.get();
    }

    game.hold(kRight, sim::flat());
    game.hold(kRight, sim::fist());
    EXPECT_TRUE(game.get_boolean(game.buttons[1], kRight).currentState);
    EXPECT_THAT(game.log(), testing::Not(testing::HasSubstr("error")));
}

}  // namespace
}  // namespace barehand::test
