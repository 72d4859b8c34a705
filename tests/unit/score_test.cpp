#include "support/core.h"
#include "tools/simulator/story.h"

namespace barehand::test {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;
using testing::SizeIs;

score::Span trigger(double from_s, double to_s, Side side = kRight) {
    return {side, "trigger", from_s, to_s};
}

auto starts_at(double time_s) { return Field(&score::Span::from_s, time_s); }

TEST(Score, ASecondPressOrOneOfTheOtherHandIsExtra) {
    const score::Score score =
        score::compare({trigger(1, 2)}, {trigger(1.05, 1.5, kLeft), trigger(1.1, 1.4), trigger(1.6, 2)});
    ASSERT_THAT(score.hits, SizeIs(1));
    EXPECT_NEAR(score.delay_s(0.5), 0.1, 1e-9);
    EXPECT_THAT(score.extras, ElementsAre(starts_at(1.05), starts_at(1.6)));
}

TEST(Score, AMissedTapDoesNotTakeThePressOfTheNext) {
    const score::Score score = score::compare({trigger(1, 1.1), trigger(1.25, 1.35)}, {trigger(1.27, 1.36)});
    EXPECT_THAT(score.misses, ElementsAre(starts_at(1)));
    EXPECT_THAT(score.extras, IsEmpty());
}

TEST(Score, APressMayFollowItsLabelClosely) {
    EXPECT_THAT(score::compare({trigger(1, 1.1)}, {trigger(1.3, 1.4)}).hits, SizeIs(1));
    EXPECT_THAT(score::compare({trigger(1, 1.1)}, {trigger(1.5, 1.6)}).hits, IsEmpty());
}

TEST(Score, LabelsNameControlsOrBoundGesturesOrLeaveAStretchOut) {
    sim::Story story;
    for (const auto& [label, shape] : {std::pair("trigger", sim::pinch()),
                                       {"a tight fist", sim::fist()},
                                       {"?", sim::pinch()},
                                       {"ring_pinch", sim::flat()},
                                       {"waving", sim::pinch(kLittle)}}) {
        story.right.hold(0.5).label(label).shape(shape, 0.2).hold(0.4).label("").shape(sim::relaxed(), 0.2);
    }
    const score::Score score = score_of(story.frames());
    EXPECT_THAT(score.hits, SizeIs(2));
    EXPECT_THAT(score.misses, ElementsAre(Field(&score::Span::name, "primary")));
    EXPECT_THAT(score.extras, ElementsAre(Field(&score::Span::name, "secondary")));
}

}  // namespace
}  // namespace barehand::test
