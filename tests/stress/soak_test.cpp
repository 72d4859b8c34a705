#include <gmock/gmock.h>
#include <malloc.h>

#include "stress/game_app.h"
#include "stress/script.h"

namespace barehand::test {
namespace {

long heap_bytes() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<long>(heap.uordblks + heap.hblkhd);
}

class Soak : public testing::Test {
protected:
    /// A few seconds of random play, after which nothing may be pressed.
    void play_random_script(const std::function<void()>& halfway = [] {}) {
        constexpr std::array kRatesHz{30.0, 45.0, 72.0, 90.0};
        const Script script = random_script(random, 20 + random() % 20);
        const double rate_hz = kRatesHz.at(random() % kRatesHz.size());
        const sim::Story story = story_of(script, rate_hz);
        const Time middle = trace::from_seconds(story.duration_s() / 2);
        bool is_past_halfway = false;
        story.play([&](const trace::Frame& frame) {
            if (frame.t > middle && !std::exchange(is_past_halfway, true)) {
                halfway();
            }
            game.show(frame);
            if (++frames % 50 == 0) {
                ASSERT_EQ(
                    flaw_in(game.observe(kLeft, game.time())) + flaw_in(game.observe(kRight, game.time())),
                    "");
            }
        });
        profile_changes += game.count_events(XR_TYPE_EVENT_DATA_INTERACTION_PROFILE_CHANGED);
        ASSERT_EQ(game.still_pressed(), "")
            << "at " << rate_hz << " Hz, after " << testing::PrintToString(script);
    }

    void play_half_an_hour(const std::string& settings) {
        const XrTime end = game.time() + Time(std::chrono::minutes(30)).count();
        play_random_script([&] { game.reconfigure(settings); });
        while (game.time() < end && !HasFailure()) {
            play_random_script();
        }
    }

    GameApp game;
    std::mt19937 random{1};
    long frames = 0;
    std::size_t profile_changes = 0;
};

TEST_F(Soak, TenSimulatedHoursLeaveMemoryFlatAndNothingPressed) {
    // This is about two bytes a press, which leaves room for glibc's caches of free blocks; they count as in
    // use.
    constexpr long kMaxGrowthBytes = 64L * 1024;
    const std::vector<std::string> settings = all_shipped_settings();
    std::vector<long> heap_by_hour;
    heap_by_hour.reserve(10);
    for (std::size_t hour = 0; hour < 10; ++hour) {
        const long presses_before = game.presses;
        play_half_an_hour(settings[hour % settings.size()]);
        play_half_an_hour("{}");
        ASSERT_FALSE(HasFailure()) << "in hour " << hour;
        EXPECT_GT(game.presses, presses_before + 100) << "in hour " << hour;
        heap_by_hour.push_back(heap_bytes());
    }
    std::cout << frames << " frames, " << game.presses << " presses, " << profile_changes
              << " changes of profile; heap bytes by hour: " << testing::PrintToString(heap_by_hour) << '\n';
    EXPECT_THAT(heap_by_hour, testing::Each(testing::Le(heap_by_hour.front() + kMaxGrowthBytes)));
    EXPECT_THAT(game.log(), testing::Not(testing::HasSubstr("error")));
}

}  // namespace
}  // namespace barehand::test
