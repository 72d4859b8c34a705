#include "tools/cli/live/launch.h"

#include <fmt/format.h>

#include <iostream>
#include <memory>
#include <system_error>
#include <thread>

#include "platform/child.h"
#include "platform/process.h"
#include "tools/cli/common/config_choice.h"
#include "tools/cli/common/failure.h"
#include "tools/cli/live/command_sounds.h"
#include "tools/cli/live/layer_switch.h"
#include "tools/cli/live/listener.h"

namespace barehand::cli {
namespace {

[[noreturn]] void refuse_app(const std::string& name, const std::error_code& cause) {
    throw Failure(cause == std::errc::no_such_file_or_directory ? kAppNotFound : kCannotStartApp,
                  fmt::format("cannot start {}: {}", name, cause.message()));
}

platform::Child start_child(const std::vector<std::string>& command) {
    try {
        return platform::Child(command);
    } catch (const std::system_error& failure) {
        refuse_app(command.front(), failure.code());
    }
}

/// Such a layer has ignored the launch request.
void warn_of_other_link_versions(const AppFilter& started) {
    for (const link::ListedApp& app : link::list_apps()) {
        if (started.matches(app) && app.status.identity.link_version != link::kLinkVersion) {
            print_diagnostic("warning", version_mismatch(app.status.identity).value_or(""));
            return;
        }
    }
}

}  // namespace

CLI::Option* add_launch_options(CLI::App& command, LaunchOptions& options) {
    command.add_option("--config", options.config, "A configuration file or the name of a preset")
        ->type_name("CONFIG");
    command.add_flag("--sound", options.sound, "Tick at a grab, drop, pause, sleep or haptic pulse");
    return command.add_option("APP", options.command, "The app and its arguments, after --")->type_name("");
}

void prepare_launch(LaunchOptions& options, const std::vector<std::string>& app_command) {
    if (app_command.empty() || app_command.front() != options.command.front()) {
        throw Failure(kBadUsage, "put -- before the app, as in: barehand run -- hello_xr -g Vulkan");
    }
    options.command = app_command;
    if (options.config) {
        choose_config(*options.config);
    }
    switch_layer_on(app::Installation::of_this_command());
}

int run_to_end(const LaunchOptions& options, const link::LaunchRequest& request) {
    auto sounds = options.sound ? std::make_unique<CommandSounds>() : nullptr;
    const AppFilter started{.launch_id = link::hand_to_apps(request)};
    Listener listener(started);
    platform::catch_interrupts();
    platform::Child app = start_child(options.command);
    for (bool is_stopping = false; !app.exit_code();) {
        try {
            if (!sounds) {
                std::this_thread::sleep_for(std::chrono::milliseconds(20));
            } else if (const auto report = listener.poll()) {
                sounds->update(*report);
            }
        } catch (const std::runtime_error& failure) {
            // The app goes on, and its exit code is still wanted.
            print_diagnostic("warning", fmt::format("no sound: {}", failure.what()));
            sounds.reset();
        }
        if (platform::was_interrupted() && !std::exchange(is_stopping, true)) {
            std::cerr << "Stopping; waiting for the app to end\n";
            // A signal on top of Ctrl-C would cut short the app's own way of ending.
            if (!platform::was_interrupted_by_key()) {
                app.ask_to_stop();
            }
        }
    }
    if (!request.record_to.empty()) {
        warn_of_other_link_versions(started);
    }
    return app.exit_code().value();
}

void launch(const LaunchOptions& options) {
    if (options.sound) {
        // An outer `barehand record` may have asked for a recording, which stays in force.
        throw AppEnded(run_to_end(options, link::inherited_launch_request()));
    }
    try {
        platform::become_program(options.command);
    } catch (const std::system_error& failure) {
        refuse_app(options.command.front(), failure.code());
    }
}

}  // namespace barehand::cli
