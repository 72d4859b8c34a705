#pragma once

#include "layer/session.h"

// What became of the app's suggestions, for the log and so for `barehand doctor`. Never called in a frame.
namespace barehand::layer {

/// Once actions are attached.
void log_profiles_chosen(const Session& session, const Catalog& catalog);
/// At the session's end. A real controller's profile may have taken the place of the one chosen.
void log_profiles_presented(const Session& session);

}  // namespace barehand::layer
