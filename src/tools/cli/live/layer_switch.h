#pragma once

#include "tools/cli/app/installation.h"

namespace barehand::cli {

/// Turns the layer on in any app that this process starts, whether or not it is installed. Throws Failure if
/// no loader could find it.
void switch_layer_on(const app::Installation& installation);

}  // namespace barehand::cli
