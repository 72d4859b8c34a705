#pragma once

#include "settings/document.h"

namespace barehand::settings {

/// A warning for each value in `files` that the menu's document replaces with another.
std::vector<std::string> keys_hidden_by(const Document& menu, const Chain& files);

}  // namespace barehand::settings
