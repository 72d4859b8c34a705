#include "core/source/echo.h"

#include "core/hand/shape.h"

namespace barehand {
namespace {

// Above a worn stick's drift and a finger resting on a trigger.
constexpr float kPressedAbove = 0.3F;
constexpr float kReleasedBelow = 0.2F;
/// Streamed inputs are the latest received, while joints are predicted, and some runtimes debounce them.
constexpr Seconds kLongestEchoLag = from_ms(300);
/// A runtime may press as the fingers set off.
constexpr Seconds kLongestEchoLead = from_ms(120);
/// It may also go on reading fingers for which it briefly gives no joints.
constexpr Seconds kLongestDropout = from_ms(500);

/// What a runtime that makes inputs from fingers could be making of this hand.
struct Echoes {
    InputLevels levels{};  // on the high side, since each runtime has its own thresholds
    bool is_fist = false;
    /// Runtimes that make buttons or a stick from fingers make a squeeze too. This device makes none.
    bool ignores_fist = false;
};

/// 1 for what any runtime could take as a touch. Round a controller, thumb and index are further apart.
float nearness(float gap_m) {
    constexpr float kTouchM = from_mm(20);
    constexpr float kOpenM = from_mm(100);
    return std::clamp((kOpenM - gap_m) / (kOpenM - kTouchM), 0.0F, 1.0F);
}

Echoes echoes_of(const Joints& joints, const Joints* other_hand, bool is_squeezed) {
    // A runtime may give a full squeeze from the first of these, and any gives some by the second.
    constexpr float kGraspRad = from_degrees(100);
    constexpr float kFistRad = from_degrees(160);
    // The palm's joint lies deep in the hand, and a touch may land anywhere on its skin.
    constexpr float kPalmReachM = from_mm(20);
    const auto thumb_gap_m = [&](JointId joint) { return gap_m(joints, kThumbTip, joints, joint); };
    const float curl_rad = grasp_curl_rad(joints);
    const float pinch = nearness(std::min(thumb_gap_m(kIndexTip), thumb_gap_m(kIndexDistal)));

    Echoes echoes{.is_fist = curl_rad > kFistRad};
    echoes.ignores_fist = echoes.is_fist && !is_squeezed;
    InputLevels& levels = echoes.levels;
    levels[kTriggerGroup] = pinch;
    levels[kSqueezeGroup] = std::clamp(curl_rad / kGraspRad, pinch, 1.0F);
    if (other_hand != nullptr) {
        levels[kButtonGroup] = nearness(gap_m(joints, kPalm, *other_hand, kIndexTip) - kPalmReachM);
    }
    if (!echoes.ignores_fist) {
        const float other_pinch =
            nearness(std::min({thumb_gap_m(kMiddleTip), thumb_gap_m(kRingTip), thumb_gap_m(kLittleTip)}));
        levels[kButtonGroup] = std::max({levels[kButtonGroup], pinch, other_pinch});
        const bool is_thumb_curled = nearness(thumb_gap_m(kPalm) - kPalmReachM) == 1;
        levels[kStickGroup] = is_thumb_curled || (is_squeezed && curl_rad > kGraspRad) ? 1 : 0;
    }
    return echoes;
}

}  // namespace

EchoDetector::Verdict EchoDetector::step(Time now, const InputLevels& inputs, const Joints* joints,
                                         const Joints* other_hand) {
    const Echoes echoes =
        joints != nullptr ? echoes_of(*joints, other_hand, inputs[kSqueezeGroup] > kReleasedBelow) : Echoes{};
    seen_at_ = joints != nullptr ? now : seen_at_;
    const bool is_in_dropout = joints == nullptr && now - seen_at_ <= kLongestDropout;
    const auto patience_for = [&](std::size_t which) {
        if (is_in_dropout) {
            return Seconds::max();
        }
        // A stick is made from where the thumb already is.
        const bool may_lead = joints != nullptr && !echoes.ignores_fist && which != kStickGroup;
        return may_lead ? kLongestEchoLead : Seconds(0);
    };
    Verdict verdict;
    for (std::size_t which = 0; which < kInputGroupCount; ++which) {
        Group& group = groups_[which];
        if (echoes.levels[which] >= group.recent_echo || now - group.recent_echo_at > kLongestEchoLag) {
            group.recent_echo = echoes.levels[which];
            group.recent_echo_at = now;
        }
        group.was_made_in_full = group.was_made_in_full ||
                                 (which == kTriggerGroup && group.recent_echo == 1) ||
                                 (which == kSqueezeGroup && echoes.is_fist);
        judge(group, now, inputs[which], patience_for(which), verdict);
    }
    return verdict;
}

void EchoDetector::judge(Group& group, Time now, float input, Seconds patience, Verdict& verdict) {
    const bool is_down = input > (group.level > 0 ? kReleasedBelow : kPressedAbove);
    group.level = is_down ? std::max(group.level, input) : group.level;
    group.echo = std::max(group.echo, group.recent_echo);
    if (group.level <= group.echo) {
        group.accounted_for_at = now;
        group.is_own = false;  // as when a hand that was out of sight comes back pinching
    } else if (!group.is_own) {
        if (now - group.accounted_for_at < patience) {
            return;
        }
        group.is_own = verdict.own_press = true;
    }
    if (is_down) {
        verdict.own_hold = verdict.own_hold || group.is_own;
        return;
    }
    verdict.echoed = verdict.echoed || (group.level > 0 && group.was_made_in_full && !group.is_own);
    group = {group.recent_echo, group.recent_echo_at, 0, 0, now};
}

}  // namespace barehand
