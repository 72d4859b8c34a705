#pragma once

#include <nlohmann/json.hpp>

#include "link/status.h"

// The status and the reports both hold a PresentedHand.
namespace barehand::link {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PresentedHand, profile, unreached_gestures)

}  // namespace barehand::link
