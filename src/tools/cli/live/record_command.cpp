#include <fmt/format.h>

#include <iostream>
#include <memory>
#include <thread>

#include "platform/atomic_file.h"
#include "platform/process.h"
#include "tools/cli/common/commands.h"
#include "tools/cli/common/failure.h"
#include "tools/cli/common/output_file.h"
#include "tools/cli/live/draft_recording.h"
#include "tools/cli/live/launch.h"
#include "tools/cli/live/requested_recording.h"
#include "tools/cli/setup/app_switch.h"
#include "trace/trace_frame.h"

namespace barehand::cli {
namespace {

constexpr std::chrono::milliseconds kRecordPollInterval(50);
/// With --seconds, which scripts use. Without it there is someone to press Ctrl-C.
constexpr double kDefaultWaitS = 10;

struct RecordOptions {
    std::string file;
    bool force = false;
    std::optional<std::string> app;
    std::optional<double> seconds;
    std::optional<double> wait_s;
    LaunchOptions launch;
};

/// Returns false if no app began in time.
bool request_recording(RequestedRecording& recording, const RecordOptions& options) {
    using Clock = std::chrono::steady_clock;
    std::cerr << "Waiting for an app in focus that has the layer on, and is not being recorded already\n";
    bool has_begun = false;
    Clock::time_point since = Clock::now();
    std::optional<double> limit_s = options.seconds ? options.wait_s.value_or(kDefaultWaitS) : options.wait_s;
    while (!platform::was_interrupted()) {
        if (limit_s && Clock::now() - since >= trace::from_seconds(*limit_s)) {
            return has_begun;
        }
        try {
            recording.renew();
        } catch (const std::runtime_error& failure) {
            if (!recording.draft().has_begun()) {
                throw;
            }
            print_diagnostic("warning", fmt::format("the recording ends here: {}", failure.what()));
            return true;
        }
        std::this_thread::sleep_for(kRecordPollInterval);
        if (!has_begun && recording.draft().has_begun()) {
            has_begun = true;
            since = Clock::now();
            limit_s = options.seconds;
            std::cerr << "Recording; Ctrl-C ends it\n";
        }
    }
    std::cerr << (has_begun ? "Stopping; saving the recording\n" : "Stopping\n");
    return true;
}

void record_running_app(const RecordOptions& options) {
    const RecordingName name(options.file, options.force);
    const AppFilter filter{options.app ? std::optional(AppName{*options.app, app_name_in(*options.app)})
                                       : std::nullopt};
    recover_requested_recordings(name);
    DraftRecording({DraftLock(name).file()}).recover(name);
    platform::catch_interrupts();
    RequestedRecording recording(filter.name);
    const bool is_in_time = request_recording(recording, options);
    recording.withdraw();
    if (!is_in_time) {
        throw Failure(
            kCannotWork,
            fmt::format("nothing was recorded, as {} answered in {} s; an app that is being recorded "
                        "already does not answer. Allow longer with --wait, or see what barehand doctor says",
                        filter.no_such_app(), options.wait_s.value_or(kDefaultWaitS)));
    }
    recording.draft().deliver(name, AppEnd::kMaybeCrashed);
}

void record_new_app(const RecordOptions& options) {
    refuse_to_replace_an_input(options.file, {options.launch.config});
    const RecordingName name(options.file, options.force);
    const DraftLock draft_lock(name);
    recover_requested_recordings(name);
    const DraftRecording draft({draft_lock.file()});
    draft.recover(name);
    const int exit_code = run_to_end(options.launch, {.record_to = draft_lock.file()});
    // A launcher may end before its game does, and then its exit code says nothing of the game.
    const bool ended_normally = platform::was_interrupted() || (exit_code == 0 && !draft.is_being_written());
    while (draft.is_being_written() && !platform::was_interrupted()) {
        std::this_thread::sleep_for(kRecordPollInterval);
    }
    try {
        draft.deliver(name, ended_normally ? AppEnd::kNormal : AppEnd::kMaybeCrashed);
    } catch (const Failure& failure) {
        throw Failure(exit_code == 0 ? failure.code : static_cast<ExitCode>(exit_code), failure.what());
    } catch (const platform::FileError& failure) {
        throw Failure(exit_code == 0 ? kCannotWork : static_cast<ExitCode>(exit_code), failure.what());
    }
    if (exit_code != 0) {
        throw AppEnded(exit_code);
    }
}

}  // namespace

void add_record_command(CLI::App& program, const std::vector<std::string>& app_command) {
    const auto options = std::make_shared<RecordOptions>();
    CLI::App& command =
        *program.add_subcommand("record", "Record raw hands, head and controllers from an app");
    command.add_option("FILE", options->file, "The trace to write")->required()->type_name("");
    command.add_flag("--force", options->force, "Replace FILE if it exists");
    CLI::Option* app = add_launch_options(command, options->launch);
    command.add_option("--app", options->app, kAppOptionHelp)->type_name("NAME")->excludes(app);
    command
        .add_option("--seconds", options->seconds, "Stop after this long; for an app that is already running")
        ->check(CLI::Range(0.1, 86400.0))
        ->type_name("S")
        ->excludes(app);
    command
        .add_option("--wait", options->wait_s, "Give up if no app answers in this long; 10 with --seconds")
        ->check(CLI::Range(0.1, 86400.0))
        ->type_name("S")
        ->excludes(app);
    command.get_option("--config")->needs(app);
    command.get_option("--sound")->needs(app);
    command.footer(R"(Examples:
  barehand record pinch.jsonl                          an app that is running, until Ctrl-C
  barehand record pose.jsonl --seconds 3
  barehand record menu.jsonl --app DCS.exe             one of several that are running
  barehand record flight.jsonl -- hello_xr -g Vulkan   start an app, and record all of it)");
    command.callback([options, app_command] {
        if (options->launch.command.empty()) {
            record_running_app(*options);
            return;
        }
        prepare_launch(options->launch, app_command);
        record_new_app(*options);
    });
}

}  // namespace barehand::cli
