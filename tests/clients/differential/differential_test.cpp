// Monado's own answers for a controller are the reference. Each random app must get the same through the
// layer.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "clients/differential/play_on_monado.h"
#include "clients/layer_stack.h"
#include "platform/system.h"

namespace barehand::test {
namespace {

constexpr PerHand<InputKind> kControllers{InputKind::kController, InputKind::kController};

unsigned seed_count() {
    return is_beside_monado() ? std::stoul(platform::variable("BAREHAND_TEST_SEEDS").value_or("12")) : 0;
}

std::string described(const Scenario::Step& step) {
    std::string text = "hands:";
    for (const Scenario::Hand& hand : step.hands) {
        text += " " + (hand.present ? testing::PrintToString(hand.efforts) : "absent");
    }
    text += "; active sets:";
    for (const auto& [set, hand] : step.active_sets) {
        text += fmt::format(" {} for {},", set, hand ? name_of(*hand) : "both");
    }
    return text;
}

class Differential : public testing::TestWithParam<unsigned> {
protected:
    using Part = std::map<std::string, std::string> Answers::*;

    /// Reports the first difference only, since the rest often follow from it.
    void expect_same(const std::vector<Answers>& layered, Part part, const std::string& how) {
        for (std::size_t sync = 0; sync < reference.size(); ++sync) {
            ASSERT_EQ((layered[sync].*part).size(), (reference[sync].*part).size());
            for (const auto& [question, monados] : reference[sync].*part) {
                ASSERT_EQ((layered[sync].*part).at(question), monados)
                    << how << ", at sync " << sync << ": " << question << '\n'
                    << described(scenario.steps[sync]);
            }
        }
    }

    const Scenario scenario{GetParam()};
    const std::vector<Answers> reference = play_on_monado(scenario, kControllers, {.layer = false});
};

TEST_P(Differential, TheLayerAnswersAsMonadoDoes) {
    const std::vector<Answers> held = play_on_monado(scenario, kControllers, {});
    expect_same(held, &Answers::common, "with controllers");
    expect_same(held, &Answers::exact, "with controllers");

    PerHand<InputKind> kinds{InputKind::kBareHand, InputKind::kBareHand};
    expect_same(play_on_monado(scenario, kinds, {.config = finger_per_control()}), &Answers::common,
                "with bare hands");

    kinds[GetParam() / 2 % 2] = InputKind::kController;
    expect_same(play_on_monado(scenario, kinds, {.config = finger_per_control()}), &Answers::common,
                "with one of each");
}

INSTANTIATE_TEST_SUITE_P(Seed, Differential, testing::Range(0U, seed_count()));
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(Differential);

}  // namespace
}  // namespace barehand::test
