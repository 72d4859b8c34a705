#include "cli/user_home.h"

namespace barehand::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class ScoreCommand : public UserHome {
protected:
    static sim::Story pinch_labelled(const std::string& label) {
        sim::Story story({.noise_mm = 0.5F});
        story.right.hold(1).label(label).shape(sim::pinch(), 0.1).hold(0.4).label("");
        story.right.shape(sim::relaxed(), 0.1).hold(0.5);
        return story;
    }
};

TEST_F(ScoreCommand, CountsAHitAndItsDelay) {
    write("meant.jsonl", pinch_labelled("pinch"));
    EXPECT_THAT(shell("barehand score meant.jsonl"), Prints("1 hit, 0 missed, 0 extra"));
    EXPECT_EQ(json_from("barehand score meant.jsonl --config filter-only --json")["hits"], 0);
    EXPECT_NEAR(json_from("barehand score meant.jsonl --json")["median_delay_ms"].get<double>(), 80, 30);
}

TEST_F(ScoreCommand, FailsOnAMissOrAnExtraAndListsIt) {
    write("other.jsonl", pinch_labelled("squeeze"));
    const Outcome outcome = shell("barehand score other.jsonl");
    EXPECT_THAT(outcome, Fails(1, "differ from the labels"));
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("missed: right squeeze"), HasSubstr("extra: right trigger")));
    write("swapped.json", R"({"bindings": {"trigger": null, "squeeze": "pinch"}})");
    EXPECT_THAT(shell("barehand score other.jsonl --config swapped.json"),
                Prints("1 hit, 0 missed, 0 extra"));
}

TEST_F(ScoreCommand, SaysWhenNothingIsLabelledOrAFileIsBad) {
    write("plain.jsonl", pinch_labelled(""));
    write("bad.json", "{");
    EXPECT_THAT(shell("barehand score plain.jsonl"), Fails(1, "no label names a control"));
    EXPECT_THAT(shell("barehand score absent.jsonl"), Fails(3, "absent.jsonl"));
    EXPECT_THAT(shell("barehand score plain.jsonl --config bad.json"), Fails(3, "bad.json"));
}

}  // namespace
}  // namespace barehand::test
