#pragma once

#include <functional>

#include "tools/cli/setup/own_file.h"
#include "tools/cli/teach/teach.h"
#include "trace/trace_frame.h"

// What teach and calibrate share.
namespace barehand::cli {

/// Gives each frame that the options select, with any hand that is not selected, tracked and bare made
/// inactive. Throws Failure if there is no such hand.
void read_frames(const LessonOptions& options, const std::function<void(const trace::Frame&)>& take);
/// Gives each sample of those hands.
void read_hands(const LessonOptions& options,
                const std::function<void(Side, double time_s, const Joints&)>& take);

/// The file of --out, or else the usual one.
Overlay open_overlay(const LessonOptions& options, const std::filesystem::path& usual);

/// A warning for each of the user's files that restates the condition of one of the overlay's gestures.
std::vector<std::string> overruled_gestures(const Overlay& overlay);

}  // namespace barehand::cli
