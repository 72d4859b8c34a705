#include "settings/intent_gestures.h"

#include <algorithm>

namespace barehand::settings {
namespace {

bool is_measure_of(IntentId id, const Measure& measure) {
    if (is_pinch(id)) {
        const auto* distance = std::get_if<DistanceMeasure>(&measure);
        return distance != nullptr && !distance->to_other_hand &&
               std::min(distance->from, distance->to) == kThumbTip &&
               std::max(distance->from, distance->to) == tip_of(kPinchingFingers[id]);
    }
    const auto* curl = std::get_if<CurlMeasure>(&measure);
    if (curl == nullptr || curl->part != CurlMeasure::Part::kFull || curl->beyond || curl->fingers[kThumb]) {
        return false;
    }
    const bool is_index_alone = curl->fingers == FingerMask().set(kIndex);
    return id == kTriggerPull ? is_index_alone : !is_index_alone;
}

}  // namespace

void attach_to_intent_stage(Gesture& gesture, IntentParams& params) {
    const auto* name = std::find(kIntentGestures.begin(), kIntentGestures.end(), gesture.name);
    auto* comparison = std::get_if<Comparison>(&gesture.shape.kind);
    const auto id = static_cast<IntentId>(name - kIntentGestures.begin());
    if (name == kIntentGestures.end() || comparison == nullptr || !is_measure_of(id, comparison->measure)) {
        return;
    }
    comparison->intent = id;
    params.thresholds[id] = {comparison->on, comparison->off};
    if (id == kGrip) {
        const auto& curl = std::get<CurlMeasure>(comparison->measure);
        params.grip_fingers = curl.fingers;
        params.grip_by_mean = curl.mean;
    }
}

}  // namespace barehand::settings
