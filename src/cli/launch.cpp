#include "cli/launch.h"

#include <fmt/format.h>

#include <system_error>

#include "cli/config_choice.h"
#include "cli/failure.h"
#include "cli/layer_switch.h"
#include "cli/live/listener.h"
#include "cli/live/sounds.h"
#include "platform/child.h"
#include "platform/process.h"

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

int sound_until_app_ends(const std::vector<std::string>& command) {
    Sounds sounds;
    Listener listener;
    listener.poll();
    platform::catch_interrupts();
    platform::Child app = start_child(command);
    for (bool is_stopping = false; !app.exit_code();) {
        if (const auto report = listener.poll()) {
            sounds.follow(report->diagnostics);
        }
        if (platform::was_interrupted() && !std::exchange(is_stopping, true)) {
            app.ask_to_stop();
        }
    }
    return app.exit_code().value();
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

void launch(const LaunchOptions& options) {
    if (options.sound) {
        throw AppEnded(sound_until_app_ends(options.command));
    }
    try {
        platform::become_program(options.command);
    } catch (const std::system_error& failure) {
        refuse_app(options.command.front(), failure.code());
    }
}

}  // namespace barehand::cli
