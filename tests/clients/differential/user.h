#pragma once

#include <string>

#include "clients/differential/scenario.h"
#include "system/monado/remote.h"

namespace barehand::test {

enum class InputKind { kController, kBareHand };

/// What Monado's remote driver must report for a hand that gives this input with this kind of device.
RemoteHand to_remote_hand(const Scenario::Hand& hand, Side side, InputKind kinds);

/// A configuration in which each finger drives one control, without delay and with the controller's exact
/// values.
std::string finger_per_control();

}  // namespace barehand::test
