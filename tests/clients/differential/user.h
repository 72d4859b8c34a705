#pragma once

#include <string>

#include "clients/differential/scenario.h"
#include "system/monado/remote.h"

namespace barehand::test {

enum class Means { kController, kBareHand };

/// What the remote driver must report for a hand that does this by these means.
RemoteHand acted_out(const Scenario::Hand& hand, Side side, Means means);

/// A configuration in which each finger works one control, at once and with the controller's exact values.
std::string finger_per_control();

}  // namespace barehand::test
