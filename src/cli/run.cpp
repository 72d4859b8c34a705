#include <fmt/format.h>

#include <memory>
#include <optional>
#include <system_error>

#include "cli/commands.h"
#include "cli/config_choice.h"
#include "cli/failure.h"
#include "cli/layer_switch.h"
#include "platform/process.h"

namespace barehand::cli {
namespace {

struct RunOptions {
    std::optional<std::string> config;
    std::vector<std::string> command;
};

void run_app(const RunOptions& options) {
    if (options.config) {
        choose_config(*options.config);
    }
    switch_layer_on(app::Installation::of_this_command());
    try {
        platform::become_program(options.command);
    } catch (const std::system_error& failure) {
        throw Failure(failure.code() == std::errc::no_such_file_or_directory ? kAppNotFound : kCannotStartApp,
                      fmt::format("cannot start {}: {}", options.command.front(), failure.code().message()));
    }
}

}  // namespace

void add_run_command(CLI::App& program, const std::vector<std::string>& app_command) {
    const auto options = std::make_shared<RunOptions>();
    CLI::App& command = *program.add_subcommand("run", "Start an app with the layer on");
    command.add_option("--config", options->config, "A configuration file or the name of a preset")
        ->type_name("CONFIG");
    command.add_option("APP", options->command, "The app and its arguments, after --")
        ->required()
        ->type_name("");
    command.footer(R"(Examples:
  barehand run -- hello_xr -g Vulkan
  barehand run --config mine.json -- ./game --fullscreen
  barehand run -- %command%      as a game's launch options in Steam)");
    command.callback([options, app_command] {
        if (app_command.empty() || app_command.front() != options->command.front()) {
            throw Failure(kBadUsage, "put -- before the app, as in: barehand run -- hello_xr -g Vulkan");
        }
        options->command = app_command;
        run_app(*options);
    });
}

}  // namespace barehand::cli
