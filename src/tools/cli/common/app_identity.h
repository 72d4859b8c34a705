#pragma once

#include <optional>
#include <string>

#include "link/status.h"

namespace barehand::cli {

/// Such as `"Pavlov" (Pavlov.exe), started 2026-03-01 18:00:00Z`.
std::string describe(const link::Identity& app);
/// What to tell the user if the app's layer is not of this command's version.
std::optional<std::string> version_mismatch(const link::Identity& app);

}  // namespace barehand::cli
