#pragma once

#include "layer/actions/device_probe.h"
#include "trace/recording/recorder.h"

namespace barehand::layer {

/// Reads all of a real controller that a recording keeps. Call it after a sync.
recording::RecordedDevice recorded_device(Side side, DeviceProbe& probe, World& world, XrTime time);

}  // namespace barehand::layer
