// The watcher is polled by hand here, so that "within a second" is a count of polls and not a timing.
#include "settings/watcher.h"

#include <gmock/gmock.h>

#include "settings/settings.h"
#include "support/sandbox.h"

namespace barehand::settings {
namespace {

using testing::HasSubstr;

constexpr int kPollsToTakeEffect = 2;
static_assert(kPollsToTakeEffect * Watcher::kPollInterval <= std::chrono::milliseconds(500),
              "leave half of the promised second for loading");

std::string with_strength(int strength) {
    return R"({"filter": {"smoothing": {"strength": )" + std::to_string(strength) + "}}}";
}

class Watching : public testing::Test {
protected:
    float strength_after_polls() {
        for (int poll = 0; poll < kPollsToTakeEffect; ++poll) {
            watcher.poll();
        }
        return watcher.current()->pipeline[kLeft].filter.smoothing.strength;
    }

    test::Sandbox sandbox;
    std::filesystem::path file = sandbox.write("mine.json", with_strength(2));
    Watcher watcher{{{file.string()}}};
};

TEST_F(Watching, LoadsOnceForAnEditAndNeverWithoutOne) {
    const unsigned first = watcher.generation();
    EXPECT_EQ(strength_after_polls(), 2);
    sandbox.write(file, with_strength(3));
    EXPECT_EQ(strength_after_polls(), 3);
    EXPECT_EQ(strength_after_polls(), 3);
    EXPECT_EQ(watcher.generation(), first + 1);
}

TEST_F(Watching, SeesAReplacementOfTheSameSizeAndDate) {
    const std::filesystem::path replacement = sandbox.write("new.json", with_strength(3));
    std::filesystem::last_write_time(replacement, std::filesystem::last_write_time(file));
    std::filesystem::rename(replacement, file);
    EXPECT_EQ(strength_after_polls(), 3);
}

TEST_F(Watching, IgnoresTheStepsOfASave) {
    const unsigned first = watcher.generation();
    std::filesystem::rename(file, sandbox.folder() / "mine.json~");
    watcher.poll();
    sandbox.write(file, "");
    watcher.poll();
    sandbox.write(file, with_strength(3));
    EXPECT_EQ(strength_after_polls(), 3);
    EXPECT_EQ(watcher.generation(), first + 1);
    EXPECT_THAT(sandbox.log(), testing::Not(HasSubstr("error")));
}

TEST_F(Watching, FollowsExtendsEvenToAFileThatIsNotThereYet) {
    sandbox.write(file, R"({"extends": "base.json"})");
    EXPECT_EQ(strength_after_polls(), 2);
    sandbox.write("base.json", with_strength(4));
    EXPECT_EQ(strength_after_polls(), 4);
    sandbox.write("base.json", with_strength(5));
    EXPECT_EQ(strength_after_polls(), 5);
}

TEST_F(Watching, LogsABadEditOnce) {
    sandbox.write(file, with_strength(999));
    EXPECT_EQ(strength_after_polls(), 2);
    const std::string log = sandbox.log();
    EXPECT_THAT(log, HasSubstr("keeping the last good settings"));
    EXPECT_EQ(strength_after_polls(), 2);
    EXPECT_EQ(sandbox.log(), log);
}

TEST_F(Watching, ABadEditHoldsUpNoOtherFileEvenWithNowhereToKeepACopy) {
    std::filesystem::remove_all(sandbox.folder() / "state");
    sandbox.write("state", "");
    Watcher both({{file.string()}, {sandbox.write("other.json", "{}").string()}});
    sandbox.write(file, "{");
    sandbox.write("other.json", R"({"emulate": false})");
    both.poll();
    both.poll();
    EXPECT_EQ(both.current()->pipeline[kLeft].filter.smoothing.strength, 2);
    EXPECT_FALSE(both.current()->exposures[kLeft].emulate);
}

TEST_F(Watching, SeesAnAppsFileAppearInOtherLetterCaseAndLoadsItOnce) {
    Watcher app({{(sandbox.folder() / "apps").string(), false, {"Game", "game.exe"}}});
    sandbox.write("apps/GAME.EXE.json", with_strength(3));
    for (int poll = 0; poll < 3 * kPollsToTakeEffect; ++poll) {
        app.poll();
    }
    EXPECT_EQ(app.current()->pipeline[kLeft].filter.smoothing.strength, 3);
    EXPECT_EQ(app.generation(), 2);
}

TEST_F(Watching, AFileThatWasBadFromTheStartDoesNotHoldUpTheOthers) {
    Watcher both({{sandbox.write("bad.json", "{").string()}, {file.string()}});
    sandbox.write(file, with_strength(3));
    both.poll();
    both.poll();
    EXPECT_EQ(both.current()->pipeline[kLeft].filter.smoothing.strength, 3);
}

}  // namespace
}  // namespace barehand::settings
