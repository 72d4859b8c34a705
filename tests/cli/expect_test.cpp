#include "cli/command.h"

namespace barehand::test {
namespace {

/// A real controller passes through the layer, so the right answers here do not depend on any tuning.
class Expect : public Command {
protected:
    Expect() {
        write("a.jsonl", R"({"format":"hand-trace","version":1,"simulated":true}
            {"t":0,"right":{"device":{"grip":[1,2,3,0,0,0,1]}}}
            {"t":1000000000,"right":{"device":{"grip":[1,2,3,0,0,0,1],"inputs":{"a/click":true,"a/touch":true}}}}
            {"t":2000000000,"right":{"device":{"grip":[1,2,4,0,0,0,1],"inputs":{"thumbstick/y":-0.6}}}})");
    }

    Outcome expecting(const std::string& keys) {
        write("e.json", "\xEF\xBB\xBF// A comment.\r\n{\"version\":1,\r\n" + keys + "}");
        return shell("barehand replay a.jsonl --expect e.json");
    }
    Outcome expecting_a(const std::string& times, const std::string& more = "") {
        return expecting(more +
                         R"("presses":[{"hand":"right","input":"thumbstick/y","from_s":2,"to_s":null},)" +
                         R"({"hand":"right","input":"a/click",)" + times + "}]");
    }
    Outcome expecting_pose(const std::string& keys) {
        return expecting(R"("poses":[{"hand":"right",)" + keys + "}]");
    }
};

TEST_F(Expect, PressesMatchWithinTheTolerance) {
    EXPECT_THAT(expecting_a(R"("from_s":1.05,"to_s":1.95)"), Prints("As expected by e.json"));
    EXPECT_THAT(expecting_a(R"("from_s":1)"), Prints("As expected"));
    EXPECT_THAT(expecting_a(R"("from_s":1.06)"), Fails(1, "missing: right a/click from 1.060 s"));
    EXPECT_THAT(expecting_a(R"("from_s":1.06)", R"("tolerance":{"time_ms":70},)"), Prints("As expected"));
    EXPECT_THAT(expecting_a(R"("from_s":1,"to_s":1.9)"),
                Fails(1, "not expected: right a/click from 1.000 s to 2.000 s"));
    EXPECT_THAT(expecting_a(R"("from_s":1,"to_s":null)"), Fails(1, "2 differences from e.json"));
    EXPECT_THAT(expecting(R"("presses":[])"),
                Fails(1, "not expected: right thumbstick/y from 2.000 s to the end"));
}

TEST_F(Expect, PosesMatchWithinTheTolerance) {
    EXPECT_THAT(expecting_pose(R"("of":"grip","at_s":2,"position":[1,2,4.009],"orientation":[0,0.04,0,-1])"),
                Prints("As expected"));
    EXPECT_THAT(expecting_pose(R"("of":"grip","at_s":1,"position":[1,2,3.011])"), Fails(1, "11.0 mm off"));
    EXPECT_THAT(expecting_pose(R"("of":"aim","at_s":1,"orientation":[0,0.7071,0,0.7071])"),
                Fails(1, "90.0 degrees off"));
    EXPECT_THAT(expecting_pose(R"("of":"index_tip","at_s":1,"position":[0,0,0])"),
                Fails(1, "saw no such pose"));
    EXPECT_THAT(expecting_pose(R"("of":"grip","at_s":2.1,"position":[1,2,4])"),
                Fails(1, "the trace ends before"));
}

TEST_F(Expect, AFileThatCouldCheckLessThanItMeansIsRefused) {
    EXPECT_THAT(expecting(R"("press":[])"), Fails(3, R"(e.json: "press": expected no such key)"));
    EXPECT_THAT(expecting(R"("poses":[])"), Fails(3, R"("presses": expected a list)"));
    EXPECT_THAT(expecting(R"("presses":[,])"), Fails(3, "e.json:3: not JSON"));
    EXPECT_THAT(expecting(R"("presses":[{"hand":"left","input":"a/click","from_s":1}])"),
                Fails(3, "presses[0].input"));
    EXPECT_THAT(expecting_a(R"("from_s":"1")"), Fails(3, "presses[1].from_s"));
    EXPECT_THAT(expecting_pose(R"("of":"grip","at_s":1)"), Fails(3, "a position or an orientation"));
    EXPECT_THAT(expecting_pose(R"("of":"grip","at_s":1,"position":[null,0,0])"),
                Fails(3, "poses[0].position[0]"));
    EXPECT_THAT(expecting(std::string(1 << 20, ' ')), Fails(3, "larger than the limit"));
    EXPECT_THAT(shell("barehand replay a.jsonl --expect absent"), Fails(3, "absent: cannot be read"));
}

}  // namespace
}  // namespace barehand::test
