#include "source/echo.h"

#include "hand/shape.h"

namespace barehand {
namespace {

// Above a worn stick's drift and a finger resting on a trigger.
constexpr float kPressedAbove = 0.3F;
constexpr float kReleasedBelow = 0.2F;
/// Streamed inputs are the latest received, while joints are predicted, and some runtimes debounce them.
constexpr Seconds kLongestEchoLag = from_ms(300);
/// A runtime may press as the fingers set off. None makes a stick from less than a hand that is closed.
constexpr std::array<Seconds, kInputGroupCount> kLongestEchoLead{from_ms(120), from_ms(120), from_ms(120),
                                                                 Seconds(0)};

/// 1 for what any runtime could take as a touch. Round a controller, thumb and index are further apart.
float nearness(float gap_m) {
    constexpr float kTouchM = from_mm(20);
    constexpr float kOpenM = from_mm(100);
    return std::clamp((kOpenM - gap_m) / (kOpenM - kTouchM), 0.0F, 1.0F);
}

}  // namespace

InputLevels echo_levels(const Joints& joints, const Joints* other_hand) {
    constexpr float kGraspRad = from_degrees(100);
    // The palm's joint lies deep in the hand, and a touch may land anywhere on its skin.
    constexpr float kPalmReachM = from_mm(20);
    const auto thumb_gap_m = [&](JointId joint) { return gap_m(joints, kThumbTip, joints, joint); };
    const float pinch = nearness(std::min(thumb_gap_m(kIndexTip), thumb_gap_m(kIndexDistal)));
    const float other_pinch =
        nearness(std::min({thumb_gap_m(kMiddleTip), thumb_gap_m(kRingTip), thumb_gap_m(kLittleTip)}));
    const float palm_tap =
        other_hand == nullptr ? 0 : nearness(gap_m(joints, kPalm, *other_hand, kIndexTip) - kPalmReachM);
    const float thumb_curl = nearness(thumb_gap_m(kPalm) - kPalmReachM);
    const float grasp = std::min(grasp_curl_rad(joints) / kGraspRad, 1.0F);
    return {pinch, std::max(grasp, pinch), std::max({pinch, other_pinch, palm_tap}),
            grasp < 1 && thumb_curl < 1 ? 0.0F : 1.0F};
}

EchoDetector::Verdict EchoDetector::step(Time now, const InputLevels& inputs, const InputLevels* fingers) {
    seen_at_ = fingers != nullptr ? now : seen_at_;
    Verdict verdict;
    for (std::size_t which = 0; which < kInputGroupCount; ++which) {
        Group& group = groups_[which];
        const float echo = fingers != nullptr ? (*fingers)[which] : 0;
        if (echo >= group.recent_echo || now - group.recent_echo_at > kLongestEchoLag) {
            group.recent_echo = echo;
            group.recent_echo_at = now;
        }
        step_group(InputGroup{which}, now, inputs[which], verdict);
    }
    stepped_at_ = now;
    return verdict;
}

void EchoDetector::step_group(InputGroup which, Time now, float input, Verdict& verdict) {
    Group& group = groups_[which];
    const bool is_down = input > (group.level > 0 ? kReleasedBelow : kPressedAbove);
    group.level = is_down ? std::max(group.level, input) : group.level;
    group.echo = std::max(group.echo, group.recent_echo);
    if (group.level <= group.echo) {
        group.accounted_for_at = now;
    } else if (!group.is_own) {
        // Fingers that are in view get the time to catch up. What is down from the start has no lead.
        const bool may_lead = now - seen_at_ <= kLongestEchoLag && stepped_at_ != kLongAgo;
        if (may_lead && now - group.accounted_for_at <= kLongestEchoLead[which]) {
            return;
        }
        group.is_own = verdict.own_press = true;
    }
    if (is_down) {
        verdict.own_hold = verdict.own_hold || group.is_own;
        return;
    }
    if (which == kTriggerGroup) {
        verdict.echoed_pinch = group.level > 0 && group.echo == 1 && !group.is_own;
    }
    group = {group.recent_echo, group.recent_echo_at, 0, 0, now};
}

}  // namespace barehand
