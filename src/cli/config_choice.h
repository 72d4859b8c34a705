#pragma once

#include <string>

namespace barehand::cli {

/// Hands a configuration file or preset to the layer, in this process and in any that it starts. Throws
/// Failure if the layer would reject it.
void choose_config(const std::string& file_or_preset);

}  // namespace barehand::cli
