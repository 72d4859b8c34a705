#pragma once

#include <string>
#include <vector>

#include "platform/discovery.h"

namespace barehand::cli {

/// The name by which the layer knows an app, given either that name or the path of the app's executable.
/// Throws Failure.
std::string app_name_in(const std::string& typed);

/// The apps that `barehand enable` has switched on for this user, in order of name.
std::vector<std::string> enabled_apps();
/// Whether any app is switched on in this scope.
bool needs_manifest_for_enabled_apps(platform::InstallScope scope);

}  // namespace barehand::cli
