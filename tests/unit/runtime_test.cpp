// The replay runtime by itself, through the loader.
#include <gmock/gmock.h>

#include <sstream>

#include "support/seen.h"
#include "support/test_app.h"

namespace barehand::test {
namespace {

using testing::ElementsAre;

TEST(ReplayRuntime, WithoutTheLayerAnAppSeesRawJointsAndOnlyRealControllers) {
    sim::Story story({.noise_mm = 1});
    story.right.shape(sim::fist(), 0.2).lose(0.1).hold(0.3);
    story.left.hold(0.1).pick_up().hold(0.1).press("x/click").hold(0.2).release("x/click");
    const auto raw = story.frames();
    const Seen seen = watch(raw, {.layer = false});
    for (std::size_t index = 0; index < raw.size(); ++index) {
        const trace::Hand& given = raw[index].hands[kRight];
        const trace::Hand& got = seen.frames[index].hands[kRight];
        ASSERT_EQ(got.active, given.active);
        EXPECT_TRUE(!got.active ||
                    got.joints[kIndexTip].pose.position == given.joints[kIndexTip].pose.position);
        EXPECT_FALSE(got.controller.active);
    }
    ASSERT_THAT(seen.pressed(), ElementsAre("left x/click"));
    EXPECT_NEAR(seen.presses[0].from_s, 0.2, 1e-6);
    EXPECT_NEAR(seen.presses[0].to_s.value(), 0.4, 1e-6);
    EXPECT_FALSE(seen.controller(kLeft, 0.05).active);
    EXPECT_EQ(seen.controller(kLeft, 0.6).aim->position, raw.back().hands[kLeft].device.aim->position);
}

}  // namespace
}  // namespace barehand::test
