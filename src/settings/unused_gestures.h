#pragma once

#include "settings/settings.h"
#include "settings/value.h"

namespace barehand::settings {

/// A remark for each of a hand's gestures that nothing uses. It is a warning where the name looks like a slip
/// for one that is in use.
std::vector<Remark> unused_gestures(const Settings& settings, Side side);

}  // namespace barehand::settings
