#pragma once

#include <sstream>
#include <vector>

#include "platform/system.h"

// The lists of folders that the XDG variables give.
namespace barehand::platform {

using Folders = std::vector<std::filesystem::path>;

inline constexpr const char* kUsualConfigDir = "/etc/xdg";

inline void add_listed(Folders& folders, const char* list_variable, const char* usual) {
    std::istringstream list(variable(list_variable).value_or(usual));
    for (std::string folder; std::getline(list, folder, ':');) {
        if (!folder.empty()) {
            folders.emplace_back(folder);
        }
    }
}

}  // namespace barehand::platform
