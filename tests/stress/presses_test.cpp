// Every control of every preset, on simulated trackers with each kind of fault.
#include <fmt/format.h>

#include "platform/system.h"
#include "stress/tracker_faults.h"
#include "support/core.h"

namespace barehand::test {
namespace {

using testing::IsEmpty;

class Presses : public testing::TestWithParam<std::tuple<std::string, std::size_t>> {};

INSTANTIATE_TEST_SUITE_P(Properties, Presses,
                         testing::Combine(testing::Values("default", "dcs", "msfs", "social", "shooter",
                                                          "finger-gun", "tremor", "seated"),
                                          testing::Range<std::size_t>(0, kFaultNames.size())),
                         [](const auto& each) {
                             std::string name = std::get<0>(each.param);
                             std::erase(name, '-');
                             return name + "_" + kFaultNames.at(std::get<1>(each.param));
                         });

void expect_each_once_and_ended(const score::Score& score) {
    EXPECT_THAT(score.misses, IsEmpty());
    EXPECT_THAT(score.extras, IsEmpty());
    for (const score::Hit& hit : score.hits) {
        EXPECT_LT(hit.press.to_s, hit.meant.to_s + 0.65) << testing::PrintToString(hit.press);
    }
}

/// A control that is simply held must stay pressed through any fault.
void expect_holds_survive(const score::Score& score) {
    for (const score::Hit& hit : score.hits) {
        if (hit.meant.name != "stick" && hit.meant.to_s - hit.meant.from_s > 2) {
            EXPECT_GE(hit.press.to_s, hit.meant.to_s) << testing::PrintToString(hit.press);
        }
    }
}

TEST_P(Presses, EachMeantOneArrivesOnceAndEndsAndNoOtherDoes) {
    const auto& [preset, fault_index] = GetParam();
    const auto fault = static_cast<Fault>(fault_index);
    const std::shared_ptr<const PipelineParams> params = params_of(preset);
    const int seeds = std::stoi(platform::variable("BAREHAND_TEST_SEEDS").value_or("6"));
    std::size_t hits = 0;
    for (const ControlScript& act : scripts_for(preset)) {
        for (int seed = 1; seed <= seeds; ++seed) {
            const std::string name =
                fmt::format("{} {} {} {}", preset, kFaultNames.at(fault_index), act.name, seed);
            std::seed_seq sequence(name.begin(), name.end());
            std::mt19937 random(sequence);
            const sim::Setup setup = any_tracker(fault, random);
            const Scene scene = perform(act, preset, setup, seed % 2 == 0 ? kLeft : kRight);
            SCOPED_TRACE(fmt::format("{}: {:.0f} Hz, tracker {:.0f} Hz, noise {:.1f} mm, size {:.2f}", name,
                                     setup.rate_hz, setup.tracker_hz, setup.noise_mm, setup.hand_scale));
            const score::Score score = score_of(frames_with(fault, scene, setup, random), params);
            expect_each_once_and_ended(score);
            expect_holds_survive(score);
            hits += score.hits.size();
        }
    }
    EXPECT_GT(hits, 0);
}

}  // namespace
}  // namespace barehand::test
