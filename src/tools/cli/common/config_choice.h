#pragma once

#include <string>

#include "settings/check.h"

namespace barehand::cli {

/// Prints them, and throws Failure if there is an error.
void report_findings(const settings::Findings& findings);

/// Hands a configuration file or preset to the layer, in this process and in any that it starts. Throws
/// Failure if the layer would reject it.
void choose_config(const std::string& file_or_preset);

}  // namespace barehand::cli
