#pragma once

#include <set>
#include <string>

#include "settings/document.h"

namespace barehand::settings {

/// Restores the helper gestures that an earlier release shipped, if the user's file mentions one, so that the
/// file still loads. Only the helpers of the documents named in `merged_names` are restored.
void restore_retired_gestures(Json& merged, const std::set<std::string>& merged_names, const Document& file);

}  // namespace barehand::settings
