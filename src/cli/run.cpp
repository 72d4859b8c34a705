#include <fmt/format.h>

#include <memory>
#include <optional>
#include <system_error>

#include "cli/app/installation.h"
#include "cli/commands.h"
#include "cli/config_choice.h"
#include "cli/failure.h"
#include "platform/process.h"
#include "platform/system.h"

namespace barehand::cli {
namespace {

// What the loader searches when XDG_DATA_DIRS is unset.
constexpr const char* kUsualDataDirs = "/usr/local/share:/usr/share";

struct RunOptions {
    std::optional<std::string> config;
    std::vector<std::string> command;
};

void run_app(const RunOptions& options) {
    const auto installation = app::Installation::of_this_command();
    for (const auto& part : {installation.layer(), installation.layer_data_dir()}) {
        if (!std::filesystem::exists(part)) {
            throw Failure(kCannotWork, part.string() + " is missing; build or install Barehand again");
        }
    }
    const std::string data_dir = installation.layer_data_dir().string();
    if (data_dir.find(platform::kPathListSeparator) != std::string::npos) {
        throw Failure(kCannotWork, fmt::format("the OpenXR loader cannot search {}, as it has a '{}' in it",
                                               data_dir, platform::kPathListSeparator));
    }
    if (options.config) {
        choose_config(*options.config);
    }
    platform::set_variable("XDG_DATA_DIRS", data_dir + platform::kPathListSeparator +
                                                platform::variable("XDG_DATA_DIRS").value_or(kUsualDataDirs));
    platform::set_variable("BAREHAND_ENABLE", "1");
    if (platform::all_variables().contains("BAREHAND_DISABLE")) {
        complain("warning", "BAREHAND_DISABLE is set, so the layer stays off");
    }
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
  barehand run --config mine.json -- ./game --fullscreen)");
    command.callback([options, app_command] {
        if (app_command.empty() || app_command.front() != options->command.front()) {
            throw Failure(kBadUsage, "put -- before the app, as in: barehand run -- hello_xr -g Vulkan");
        }
        options->command = app_command;
        run_app(*options);
    });
}

}  // namespace barehand::cli
