#pragma once

#include <CLI/App.hpp>
#include <optional>
#include <string>
#include <vector>

#include "link/launch_request.h"

// Starting an app with the layer on, for the commands that do.
namespace barehand::cli {

struct LaunchOptions {
    std::optional<std::string> config;
    bool sound = false;
    std::vector<std::string> command;
};

/// Returns the option for the app.
CLI::Option* add_launch_options(CLI::App& command, LaunchOptions& options);
/// Checks the options, and sets the app's variables. Throws Failure.
void prepare_launch(LaunchOptions& options, const std::vector<std::string>& app_command);
/// Starts the app with the request, stays beside it until it ends, passes an interrupt on to it, and returns
/// its exit code.
int run_to_end(const LaunchOptions& options, const link::LaunchRequest& request);
/// Ends with the app's exit code, by becoming the app or by throwing AppEnded.
[[noreturn]] void launch(const LaunchOptions& options);

}  // namespace barehand::cli
