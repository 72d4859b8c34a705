#include "clients/differential/user.h"

namespace barehand::test {

RemoteHand to_remote_hand(const Scenario::Hand& hand, Side side, InputKind kinds) {
    RemoteHand remote;
    remote.pose.position = {side == kLeft ? -0.15F : 0.15F, 1.4F, -0.4F};
    remote.tracked = hand.present;
    for (std::size_t finger = 0; finger < remote.curls.size(); ++finger) {
        remote.curls[finger] = static_cast<float>(hand.efforts[finger]) / 2;
    }
    if (kinds == InputKind::kBareHand) {
        return remote;
    }
    constexpr std::array kPulls{0.0F, 0.25F, 1.0F};
    constexpr std::array<XrVector2f, 3> kPushes{{{0, 0}, {-0.75F, 0}, {0.25F, 0.875F}}};
    const auto button_for = [&](Scenario::Control control) {
        return RemoteHand::Button{hand.efforts[control] == 2, hand.efforts[control] > 0};
    };
    remote.controller_on = hand.present;
    remote.trigger = kPulls.at(hand.efforts[Scenario::kTrigger]);
    remote.trigger_button = button_for(Scenario::kTrigger);
    remote.squeeze = remote.squeeze_force = kPulls.at(hand.efforts[Scenario::kSqueeze]);
    remote.a = button_for(Scenario::kPrimary);
    remote.b = button_for(Scenario::kSecondary);
    remote.thumbstick = kPushes.at(hand.efforts[Scenario::kStick]);
    return remote;
}

std::string finger_per_control() {
    return R"({
      "filter": {"enabled": false}, "throw": {"enabled": false}, "start_gate": null, "commands": {"pause": null},
      // Monado's own order, since it does not consider how much of a profile is bound.
      "profiles": ["valve/index_controller", "oculus/touch_controller"],
      "gestures": {
        "little_bent": {"curl": {"fingers": "little", "on_deg": 50}},
        "little_shut": {"curl": {"fingers": "little", "on_deg": 130}},
        "ring_bent":   {"curl": {"fingers": "ring", "on_deg": 50}},
        "ring_shut":   {"curl": {"fingers": "ring", "on_deg": 130}},
        "middle_bent": {"curl": {"fingers": "middle", "on_deg": 50}},
        "middle_shut": {"curl": {"fingers": "middle", "on_deg": 130}},
        "index_bent":  {"curl": {"fingers": "index", "on_deg": 50}},
        "index_shut":  {"curl": {"fingers": "index", "on_deg": 130}},
        "thumb_bent":  {"curl": {"fingers": "thumb", "on_deg": 30}, "unless": "thumb_shut"},
        "thumb_shut":  {"curl": {"fingers": "thumb", "on_deg": 85}}
      },
      "bindings": {
        "secondary": "little_shut", "secondary_touch": "little_bent",
        "primary": "ring_shut", "primary_touch": "ring_bent",
        "squeeze": [{"gesture": "middle_bent", "value": 0.25}, {"gesture": "middle_shut", "value": 1}],
        "trigger": [{"gesture": "index_bent", "value": 0.25}, {"gesture": "index_shut", "value": 1}],
        "stick_x": [{"gesture": "thumb_bent", "value": -0.75}, {"gesture": "thumb_shut", "value": 0.25}],
        "stick_y": {"gesture": "thumb_shut", "value": 0.875},
        "stick": null, "stick_click": null, "trigger_touch": null, "thumb_touch": null, "menu": null
      }})";
}

}  // namespace barehand::test
