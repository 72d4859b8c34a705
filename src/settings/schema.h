#pragma once

#include <string>

namespace barehand::settings {

/// The JSON Schema of a configuration file, made from the declarations. Beside the standard keywords it has
/// what the manual's tables need: "title" for a type in words, and "defaultInWords".
std::string schema_text();

}  // namespace barehand::settings
