#pragma once

#include <functional>

#include "settings/managed_file.h"
#include "tools/cli/teach/teach.h"
#include "trace/trace_frame.h"

// Input and output that `teach` and `calibrate` share.
namespace barehand::cli {

/// Passes each frame in the selected interval to `take`. A hand is made inactive unless it is selected,
/// tracked and bare. Throws Failure if no hand ever is.
void read_frames(const TrainingOptions& options, const std::function<void(const trace::Frame&)>& take);
/// The same, but passes each sample of an active hand.
void read_hands(const TrainingOptions& options,
                const std::function<void(Side, double time_s, const Joints&)>& take);

/// Opens the file that --out names, or else `usual`.
settings::ManagedFile open_managed_file(const TrainingOptions& options, const std::filesystem::path& usual);

/// Returns a warning for each condition in the managed file that a higher-priority file overrides.
std::vector<std::string> overridden_gestures(const settings::ManagedFile& managed);

}  // namespace barehand::cli
