#pragma once

#include <string>
#include <vector>

#include "platform/discovery.h"

namespace barehand::cli {

/// The apps that `barehand enable` has switched on for this user, in order of name.
std::vector<std::string> enabled_apps();
/// Whether an app is switched on in this scope.
bool needs_manifest_for_enabled_apps(platform::InstallScope scope);

}  // namespace barehand::cli
