#pragma once

#include <string>

namespace barehand::settings {

/// The JSON Schema of a configuration file, generated from the declarations. It also holds what the manual's
/// tables need: a type's name in words under "title", and "defaultInWords".
std::string schema_text();

}  // namespace barehand::settings
