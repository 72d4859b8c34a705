#include "core/source/echo_detector.h"

#include "core/hand/shape.h"

namespace barehand {
namespace {

// Hysteresis thresholds, above a worn stick's drift and a finger resting on a trigger.
constexpr float kPressedAbove = 0.3F;
constexpr float kReleasedBelow = 0.2F;
/// An echo may lag the fingers, because streamed inputs are the latest received while joints are predicted,
/// and because some runtimes debounce them.
constexpr Seconds kMaxEchoLag = from_ms(300);
/// An echo may lead the fingers, because a runtime may press as soon as they start to move.
constexpr Seconds kMaxEchoLead = from_ms(120);
/// A runtime may go on emulating inputs during a dropout of the joints this long.
constexpr Seconds kMaxDropout = from_ms(500);

/// The input levels that a runtime could be emulating from this hand.
struct Echoes {
    InputLevels levels{};  // upper bounds, since each runtime has its own thresholds
    bool is_fist = false;
    /// The hand is a fist, but the device reports no squeeze. Runtimes that emulate buttons or a stick also
    /// emulate a squeeze, so this device emulates neither from this hand's fingers.
    bool ignores_fist = false;
};

/// Runs from 0 for an open gap to 1 for one that some runtime could take as a touch. The thumb and index of a
/// hand that holds a controller are further apart than that.
float nearness(float gap_m) {
    constexpr float kTouchM = from_mm(20);
    constexpr float kOpenM = from_mm(100);
    return std::clamp((kOpenM - gap_m) / (kOpenM - kTouchM), 0.0F, 1.0F);
}

Echoes echoes_of(const Joints& joints, const Joints* other_hand, bool is_squeezed) {
    // Some runtimes give a full squeeze from the first of these curls, and all give some by the second.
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

EchoDetector::Result EchoDetector::step(Time now, const InputLevels& inputs, const Joints* joints,
                                        const Joints* other_hand) {
    const Echoes echoes =
        joints != nullptr ? echoes_of(*joints, other_hand, inputs[kSqueezeGroup] > kReleasedBelow) : Echoes{};
    seen_at_ = joints != nullptr ? now : seen_at_;
    const bool is_in_dropout = joints == nullptr && now - seen_at_ <= kMaxDropout;
    const auto grace_time_for = [&](std::size_t index) {
        if (is_in_dropout) {
            return Seconds::max();
        }
        // An emulated stick follows the thumb's position, so it cannot lead the fingers.
        const bool may_lead = joints != nullptr && !echoes.ignores_fist && index != kStickGroup;
        return may_lead ? kMaxEchoLead : Seconds(0);
    };
    Result result;
    for (std::size_t index = 0; index < kInputGroupCount; ++index) {
        Group& group = groups_[index];
        if (echoes.levels[index] >= group.recent_echo || now - group.recent_echo_at > kMaxEchoLag) {
            group.recent_echo = echoes.levels[index];
            group.recent_echo_at = now;
        }
        group.had_full_gesture = group.had_full_gesture ||
                                 (index == kTriggerGroup && group.recent_echo == 1) ||
                                 (index == kSqueezeGroup && echoes.is_fist);
        classify(group, now, inputs[index], grace_time_for(index), result);
    }
    return result;
}

void EchoDetector::classify(Group& group, Time now, float input, Seconds grace_time, Result& result) {
    const bool is_down = input > (group.level > 0 ? kReleasedBelow : kPressedAbove);
    group.level = is_down ? std::max(group.level, input) : group.level;
    group.echo = std::max(group.echo, group.recent_echo);
    if (group.level <= group.echo) {
        group.explained_at = now;
        group.is_physical = false;  // also clears it when an untracked hand comes back pinching
    } else if (!group.is_physical) {
        if (now - group.explained_at < grace_time) {
            return;
        }
        group.is_physical = result.physical_press = true;
    }
    if (is_down) {
        result.physical_hold = result.physical_hold || group.is_physical;
        return;
    }
    result.echoed = result.echoed || (group.level > 0 && group.had_full_gesture && !group.is_physical);
    group = {group.recent_echo, group.recent_echo_at, 0, 0, now};
}

}  // namespace barehand
