#include "pipeline/pipeline.h"

#include <algorithm>

namespace barehand {
namespace {

const MovingHand& no_hand() {
    static const MovingHand hand;
    return hand;
}

}  // namespace

Pipeline::Pipeline(std::shared_ptr<const PipelineParams> params) { adopt(std::move(params)); }

void Pipeline::adopt(std::shared_ptr<const PipelineParams> params) {
    for (const Side side : kSides) {
        const HandParams& next = (*params)[side];
        Hand& hand = hands_[side];
        hand.recognizer.adopt(next.gestures, params_ ? &(*params_)[side].gestures : nullptr);
        hand.controller.adopt(next.controller, params_ ? &(*params_)[side].controller : nullptr);
        hand.earlier_gestures.resize(next.gestures.gestures.size());
    }
    params_ = std::move(params);
}

void Pipeline::step(RawFrame& raw) {
    constexpr Seconds kUsualFrame{1.0F / 90};
    const Seconds elapsed = timeline_.empty() ? kUsualFrame : Seconds(raw.time - timeline_.newest().time);
    Frame& frame = timeline_.advance();
    frame.time = raw.time;
    torso_.step(elapsed, raw.head);

    // A hand that holds a real controller makes no gestures.
    PerHand<const MovingHand*> bare{};
    for (const Side side : kSides) {
        Hand& hand = hands_[side];
        frame.hands[side] = filter_hand(side, raw, elapsed);
        bare[side] = source(side) == Source::kController ? &no_hand() : &frame.hands[side];
        hand.features.step(raw.time, elapsed, *bare[side]);
        std::copy(hand.recognizer.outputs().begin(), hand.recognizer.outputs().end(),
                  hand.earlier_gestures.begin());
    }
    const auto scene_of = [&](Side side) {
        return Scene{raw.time, side,          *bare[side], *bare[other(side)], hands_[side].features,
                     raw.head, torso_.pose(), raw.room};
    };
    const PerHand<Scene> scenes{scene_of(kLeft), scene_of(kRight)};
    for (const Side side : kSides) {
        hands_[side].recognizer.step((*params_)[side].gestures, scenes[side],
                                     hands_[other(side)].earlier_gestures, !raw.hands[side].system_gesture);
    }
    for (const Side side : kSides) {
        Hand& hand = hands_[side];
        // Until the sync that hands it over, the controller follows the hand with nothing pressed.
        const Scene posed{raw.time,      side,     frame.hands[side], *bare[other(side)],
                          hand.features, raw.head, torso_.pose(),     raw.room};
        const ControllerInput input{posed,
                                    scenes[other(side)],
                                    {hand.recognizer.outputs(), hands_[other(side)].recognizer.outputs()},
                                    elapsed,
                                    raw.hands[side].aim,
                                    paused_};
        frame.controllers[side] = posed.hand.active ? hand.controller.step((*params_)[side].controller, input)
                                                    : hand.controller.withdraw();
    }
    obey_commands();
}

const MovingHand& Pipeline::filter_hand(Side side, RawFrame& raw, Seconds elapsed) {
    Hand& hand = hands_[side];
    RawHand& given = raw.hands[side];
    if (given.sample.active && given.orientation_only) {
        Joints& joints = given.sample.joints;
        place_joints(
            joints, side,
            hand.arm.step(side, elapsed, raw.head.value_or(Pose{}), joints[kWrist].pose.orientation).wrist);
    } else {
        hand.arm.reset();
    }
    // Joints made up from a controller say nothing of the hand, which may only be out of sight for a moment.
    const HandSample& missing = no_hand();
    const HandSample& sample = given.origin == JointOrigin::kController ? missing : given.sample;
    return hand.filter.step((*params_)[side].filter, raw.time, sample, raw.head);
}

void Pipeline::obey_commands() {
    // A two-handed gesture turns on in both hands, perhaps a step apart, and is one command.
    constexpr Seconds kSameCommand = from_ms(300);
    const Time now = timeline_.newest().time;
    for (const Side side : kSides) {
        const Hand& hand = hands_[side];
        for (const CommandBinding& binding : (*params_)[side].commands) {
            const bool began =
                hand.recognizer.outputs()[binding.gesture].on && !hand.earlier_gestures[binding.gesture].on;
            if (began && now - commanded_at_ > kSameCommand) {
                commanded_at_ = now;
                paused_ = !paused_;
            }
        }
    }
}

void Pipeline::weigh_device(Side side, const RawFrame& raw, const Device& device) {
    hands_[side].arbiter.update((*params_)[side].source, raw.time, raw.hands[side].sample,
                                raw.hands[side].origin, hands_[side].filter.hand().active, device);
}

void Pipeline::forget() {
    for (Hand& hand : hands_) {
        hand.filter.reset();
        hand.features = {};
        hand.recognizer.reset();
        hand.controller.withdraw();
    }
    torso_ = {};
    timeline_.clear();
}

}  // namespace barehand
