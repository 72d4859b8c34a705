#pragma once

#include "settings/settings.h"
#include "settings/value.h"

namespace barehand::settings {

/// Returns a remark for each of a hand's gestures that nothing uses: a warning if its name looks like a typo
/// for a gesture in use, and otherwise a hint.
std::vector<Remark> unused_gestures(const Settings& settings, Side side);

}  // namespace barehand::settings
