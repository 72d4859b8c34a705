#pragma once

#include <nlohmann/json.hpp>

#include "cli/command.h"
#include "tools/cli/app/app.h"

namespace barehand::test {

/// A user with a home of their own, the replay runtime as the active one, and nothing installed.
class UserHome : public Command {
protected:
    using Presses = std::vector<std::string>;

    static constexpr const char* kUsersLayers = ".local/share/openxr/1/api_layers/implicit.d/";
    static constexpr const char* kSystemsLayers = "etc/openxr/1/api_layers/implicit.d/";
    static constexpr const char* kPackagesLayers = "usr/share/openxr/1/api_layers/implicit.d/";

    UserHome();

    /// Starts an app in this process, through the loader, and lists what it saw pressed: "right a/click".
    static Presses play(const std::string& app_name,
                        const std::vector<trace::Frame>& frames = one_pinch().frames());
    /// The same, as under `barehand run`.
    static Presses play_opted_in(const std::vector<trace::Frame>& frames,
                                 const std::string& app_name = "game");

    nlohmann::json json_from(const std::string& script) { return nlohmann::json::parse(shell(script).out); }
    /// Copies the build's command and layer to a folder in the home.
    void unpack(const std::string& folder);
};

}  // namespace barehand::test
