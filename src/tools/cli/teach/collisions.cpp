#include "tools/cli/teach/collisions.h"

#include <fmt/format.h>

#include <map>

#include "score/core_replay.h"

namespace barehand::cli {
namespace {

/// The bound gestures that turn on while the hand holds the shape. There is no head pose, so the start gate
/// is open.
std::vector<std::string> bound_gestures_made(const HeldShape& shape, const PipelineParams& params) {
    constexpr Seconds kStep = from_ms(20);
    constexpr Seconds kHeldFor{2};
    score::CoreReplay replay(std::make_shared<PipelineParams>(params));
    trace::Frame frame;
    trace::Hand& hand = frame.hands[shape.side];
    hand.active = hand.tracked = true;
    hand.joints = shape.example.joints;

    std::vector<std::string> names;
    const std::vector<GestureReference> bound = pressing_gestures(params[shape.side]);
    for (; frame.t < kHeldFor; frame.t += as_time(kStep)) {
        replay.step(frame);
        for (const GestureReference& reference : bound) {
            if (!reference.other_hand && replay.pipeline().gestures(shape.side)[reference.gesture].on) {
                names.push_back(params[shape.side].gestures.gestures[reference.gesture].name);
            }
        }
    }
    return names;
}

}  // namespace

std::vector<Collision> find_collisions(const std::string& name, const HeldShape& shape, double within_deg,
                                       const PipelineParams& params) {
    std::map<std::string, std::string> warnings;
    constexpr double kEndsBeyondDeg = 8;  // A template's default hysteresis.
    if (degrees_from_rest(shape.bones) <= within_deg + kEndsBeyondDeg) {
        warnings[""] =
            "the pose is close to a relaxed hand, so it may fire by accident; check --from, --to and --hand";
    }
    for (const std::string& made : bound_gestures_made(shape, params)) {
        warnings[made] = fmt::format("the pose also makes \"{}\", which is bound, so both will fire", made);
    }
    for (const Side side : kSides) {
        for (const Gesture& gesture : params[side].gestures.gestures) {
            const auto* comparison = std::get_if<Comparison>(&gesture.shape.kind);
            const auto* other =
                comparison != nullptr ? std::get_if<TemplateMeasure>(&comparison->measure) : nullptr;
            if (other == nullptr) {
                continue;
            }
            const double apart_deg = to_degrees(mismatch_rad(*other, shape.bones));
            if (apart_deg <= std::max<double>(within_deg, to_degrees(comparison->off))) {
                warnings[gesture.name] =
                    fmt::format("the pose is only {:.0f} degrees from \"{}\", and may be taken for it",
                                apart_deg, gesture.name);
            }
        }
    }
    std::vector<Collision> collisions;
    for (const auto& [gesture, warning] : warnings) {
        if (gesture != name) {
            collisions.push_back({gesture, warning});
        }
    }
    return collisions;
}

}  // namespace barehand::cli
