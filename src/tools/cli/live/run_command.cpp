#include <memory>
#include <optional>

#include "platform/system.h"
#include "tools/cli/common/commands.h"
#include "tools/cli/common/failure.h"
#include "tools/cli/live/launch.h"
#include "trace/reader.h"

namespace barehand::cli {
namespace {

struct RunOptions {
    LaunchOptions launch;
    std::optional<std::string> play;
};

/// Finds a bad line now, while it can still stop a test run; the layer could only log it.
void choose_trace_to_play(const std::string& file) {
    if (std::filesystem::is_other(file)) {
        throw Failure(kBadInput, file + ": expected an ordinary file, which the layer can read again");
    }
    for (trace::Reader reader(file); reader.next();) {
    }
    platform::set_variable("BAREHAND_PLAY", std::filesystem::absolute(file).string());
}

}  // namespace

void add_run_command(CLI::App& program, const std::vector<std::string>& app_command) {
    const auto options = std::make_shared<RunOptions>();
    CLI::App& command = *program.add_subcommand("run", "Start an app with the layer on");
    add_launch_options(command, options->launch)->required();
    command.add_option("--play", options->play, "Take hands from this trace instead of the tracker")
        ->type_name("TRACE");
    command.footer(R"(Examples:
  barehand run -- hello_xr -g Vulkan
  barehand run --config mine.json --sound -- ./game --fullscreen
  barehand run --play grab.jsonl -- ./my-app
  barehand run -- %command%      as a game's launch options in Steam)");
    command.callback([options, app_command] {
        prepare_launch(options->launch, app_command);
        if (options->play) {
            choose_trace_to_play(*options->play);
        }
        launch(options->launch);
    });
}

}  // namespace barehand::cli
