#pragma once

#include <string>

#include "settings/check.h"

namespace barehand::cli {

/// Prints the findings, and throws Failure if they include an error.
void report_findings(const settings::Findings& findings);

/// Sets BAREHAND_CONFIG to a file or preset, for this process and any that it starts. Throws Failure if the
/// layer would reject it.
void choose_config(const std::string& file_or_preset);

}  // namespace barehand::cli
