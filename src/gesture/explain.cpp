#include "gesture/explain.h"

#include <algorithm>
#include <limits>

#include "gesture/legend.h"

namespace barehand {
namespace {

/// Whether a condition is as a gesture needs it in order to start, and if not, the part to blame.
struct Finding {
    bool met = true;
    int condition = kNoCondition;
};

class Explainer {
public:
    Explainer(const GestureParams& params, const Scene& scene, const KnownGestures& known,
              HandReading& reading)
        : params_(params), scene_(scene), known_(known), reading_(reading) {}

    Finding examine(const std::optional<Condition>& condition, bool wanted) {
        return condition ? examine(*condition, wanted) : Finding{};
    }

    Finding examine(const Condition& condition, bool wanted) {
        const auto* combination = std::get_if<Combination>(&condition.kind);
        const int blamed =
            combination != nullptr ? first_unmet(*combination, wanted) : measure(condition, wanted);
        const Verdict verdict = judge(condition, scene_, known_);
        return {!verdict.known || (wanted ? verdict.starts : !verdict.holds), blamed};
    }

private:
    int first_unmet(const Combination& combination, bool wanted) {
        int blamed = kNoCondition;
        for (const Condition& part : combination.parts) {
            const Finding finding = examine(part, wanted != (combination.logic == Combination::Logic::kNot));
            blamed = blamed == kNoCondition && !finding.met ? finding.condition : blamed;
        }
        return blamed;
    }

    /// Returns the condition to blame if this one is unmet: itself, or what keeps a gesture that it needs
    /// off.
    int measure(const Condition& condition, bool wanted) {
        constexpr float kUnmeasured = std::numeric_limits<float>::quiet_NaN();
        const auto index = static_cast<int>(reading_.conditions.size());
        if (const auto* comparison = std::get_if<Comparison>(&condition.kind)) {
            const bool has_hands =
                scene_.hand.active && (scene_.other_hand.active || !needs_other_hand(comparison->measure));
            const float value =
                has_hands ? take(comparison->measure, scene_).value_or(kUnmeasured) : kUnmeasured;
            reading_.conditions.push_back(value * display_unit_of(comparison->measure).per_si_unit);
            return index;
        }
        const auto& reference = std::get<GestureReference>(condition.kind);
        reading_.conditions.push_back(judge(condition, scene_, known_).starts ? 1 : 0);
        const int deeper = wanted && !reference.other_hand ? blamed_in(reference.gesture) : kNoCondition;
        return deeper != kNoCondition ? deeper : index;
    }

    [[nodiscard]] int blamed_in(GestureId gesture) const {
        std::size_t place = 0;
        for (const std::vector<GestureId>& round : params_.rounds) {
            for (const GestureId id : round) {
                if (id == gesture && place < reading_.gestures.size()) {
                    return reading_.gestures[place].condition;
                }
                ++place;
            }
        }
        return kNoCondition;
    }

    const GestureParams& params_;
    const Scene& scene_;
    const KnownGestures& known_;
    HandReading& reading_;
};

struct Reason {
    bool applies;
    Obstacle obstacle;
    int condition = kNoCondition;
};

}  // namespace

void explain(const Recognizer& recognizer, const GestureParams& params, const Scene& scene,
             std::span<const GestureOutput> other_hand, bool starts_allowed, HandReading& reading) {
    reading.gestures.clear();
    reading.conditions.clear();
    const KnownGestures known{recognizer.outputs(), other_hand};
    Explainer explainer(params, scene, known, reading);
    const Finding gate = explainer.examine(params.start_gate, true);
    for (const std::vector<GestureId>& round : params.rounds) {
        const bool is_taken = std::any_of(round.begin(), round.end(),
                                          [&](GestureId id) { return recognizer.timing(id).engaged(); });
        for (const GestureId id : round) {
            const Gesture& gesture = params.gestures[id];
            const Timing& timing = recognizer.timing(id);
            const auto first = static_cast<int>(reading.conditions.size());
            const Finding shape = explainer.examine(gesture.shape, true);
            const Finding unless = explainer.examine(gesture.unless, false);
            const Finding start = explainer.examine(gesture.start, true);
            const std::array<Reason, 13> reasons{
                {{recognizer.outputs()[id].on, Obstacle::kNone, first},
                 {!scene.hand.active, Obstacle::kNoHand},
                 {!scene.hand.tracked, Obstacle::kUnseen},
                 {timing.engaged(), Obstacle::kMode},
                 {!judge(gesture.shape, scene, known).known, Obstacle::kShape, first},
                 {!shape.met, Obstacle::kShape, shape.condition},
                 {!unless.met, Obstacle::kUnless, unless.condition},
                 {!starts_allowed, Obstacle::kSystemGesture},
                 {gesture.gated && !gate.met, Obstacle::kStartGate, gate.condition},
                 {!start.met, Obstacle::kStart, start.condition},
                 {is_taken, Obstacle::kGroup},
                 {timing.is_cooling(gesture.timing, scene.now), Obstacle::kCooldown},
                 {true, Obstacle::kHold}}};
            const Reason& decisive = *std::find_if(reasons.begin(), reasons.end(),
                                                   [](const Reason& reason) { return reason.applies; });
            reading.gestures.push_back(
                {recognizer.outputs()[id].value(), decisive.obstacle, decisive.condition});
        }
    }
}

}  // namespace barehand
