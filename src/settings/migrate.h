#pragma once

#include <set>
#include <string>

#include "settings/document.h"

namespace barehand::settings {

/// A stored file may name a helper gesture that an earlier release shipped. This gives the hand's settings so
/// far the helpers of `laid`, the documents beneath the file, so that the file opens whole.
void restore_retired_gestures(Json& merged, const std::set<std::string>& laid, const Document& file);

}  // namespace barehand::settings
