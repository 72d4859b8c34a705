#pragma once

#include "layer/device_probe.h"
#include "monitor/recorder.h"

namespace barehand::layer {

/// Reads all of a real controller that a recording keeps. Call it after a sync.
monitor::RecordedDevice recorded_device(Side side, DeviceProbe& probe, World& world, XrTime time);

}  // namespace barehand::layer
