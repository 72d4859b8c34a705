#include "tools/replay_runtime/finger_inputs.h"

#include "core/hand/shape.h"

namespace barehand::replay {
namespace {

float click_within(float gap_m, float limit_mm = 10) { return gap_m < from_mm(limit_mm) ? 1.0F : 0.0F; }

float pinch_click(const Joints& joints, Finger finger) {
    return click_within(gap_m(joints, kThumbTip, joints, tip_of(finger)));
}

float grasp_of(const Joints& joints) {
    return std::clamp((to_degrees(grasp_curl_rad(joints)) - 90) / 60, 0.0F, 1.0F);
}

}  // namespace

float pinch_strength(const Joints& joints, Finger finger) {
    constexpr float kOpenGapM = from_mm(50);
    return std::clamp(1 - gap_m(joints, kThumbTip, joints, tip_of(finger)) / kOpenGapM, 0.0F, 1.0F);
}

trace::Inputs pinch_and_grasp(const Joints& joints) {
    trace::Inputs inputs;
    for (const char* path : {"select/click", "trigger/value"}) {
        inputs.set(path, pinch_click(joints, kIndex));
    }
    for (const char* path : {"pinch_ext/value", "aim_activate_ext/value"}) {
        inputs.set(path, pinch_strength(joints, kIndex));
    }
    for (const char* path : {"grasp_ext/value", "squeeze/value"}) {
        inputs.set(path, grasp_of(joints));
    }
    return inputs;
}

void add_gesture_buttons(const Joints& joints, Side side, trace::Inputs& inputs) {
    constexpr float kStickRangeM = from_mm(10);
    inputs.set(side == kLeft ? "x/click" : "a/click", pinch_click(joints, kMiddle));
    inputs.set(side == kLeft ? "y/click" : "b/click", pinch_click(joints, kRing));
    inputs.set("menu/click", side == kLeft ? pinch_click(joints, kLittle) : 0);
    inputs.set("thumbstick/click", click_within(gap_m(joints, kThumbTip, joints, kPalm), 25));
    const Vec3 thumb = inverse(joints[kIndexIntermediate].pose) * joints[kThumbTip].pose.position;
    if (grasp_of(joints) > 0.5F && thumb.norm() < 3 * kStickRangeM) {
        inputs.set("thumbstick/x", std::clamp(thumb.y() / kStickRangeM, -1.0F, 1.0F));
        inputs.set("thumbstick/y", std::clamp(thumb.z() / kStickRangeM, -1.0F, 1.0F));
    }
}

void add_pinch_and_palm_tap(const trace::Frame& frame, Side side, trace::Inputs& inputs) {
    const Joints& joints = frame.hands[side].joints;
    inputs.set("trigger/value", std::max(inputs["trigger/value"], pinch_strength(joints, kIndex)));
    if (const trace::Hand& tapping = frame.hands[other(side)];
        tapping.active && click_within(gap_m(joints, kPalm, tapping.joints, kIndexTip)) > 0) {
        inputs.set(side == kLeft ? "y/click" : "b/click", 1);
    }
}

}  // namespace barehand::replay
