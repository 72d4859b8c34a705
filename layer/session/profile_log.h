#pragma once

#include "layer/session/session.h"

// What became of the app's suggestions, for the log and so for `barehand doctor`. Never called in a frame.
namespace barehand::layer {

/// Once actions are attached.
void log_suggestions(const Session& session, const Catalog& catalog);

}  // namespace barehand::layer
