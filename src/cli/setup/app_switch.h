#pragma once

#include <string>
#include <vector>

namespace barehand::cli {

/// The apps that `barehand enable` has switched on, in order of name.
std::vector<std::string> enabled_apps();

}  // namespace barehand::cli
