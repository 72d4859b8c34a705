#include <fmt/format.h>

#include <iostream>
#include <memory>
#include <thread>

#include "cli/commands.h"
#include "cli/failure.h"
#include "cli/launch.h"
#include "cli/output_file.h"
#include "monitor/channel.h"
#include "monitor/recorder.h"
#include "platform/log.h"
#include "platform/process.h"
#include "platform/system.h"
#include "trace/reader.h"

namespace barehand::cli {
namespace {

struct RecordOptions {
    std::string file;
    bool force = false;
    std::optional<double> seconds;
    LaunchOptions launch;
};

/// Finds out now what the layer could only log later. A file that is there stays for now.
std::filesystem::path claim_file(const RecordOptions& options) {
    std::filesystem::path file = std::filesystem::absolute(options.file);
    if (platform::create_new_file(file)) {
        std::filesystem::remove(file);
    } else if (errno != EEXIST) {
        throw Failure(kCannotWork, fmt::format("{}: cannot be written: {}", options.file,
                                               std::generic_category().message(errno)));
    } else if (!std::filesystem::is_regular_file(file)) {
        throw Failure(kBadUsage, options.file + " is no ordinary file; choose another name");
    } else if (!options.force) {
        throw Failure(kBadUsage, options.file + " exists; choose another name, or replace it with --force");
    }
    return file;
}

void wait_until_written(const std::filesystem::path& file) {
    // Longer than the layer takes to notice a request, or its end.
    constexpr std::chrono::milliseconds kQuiet(400);
    std::error_code absent;
    for (std::uintmax_t size = 0; std::exchange(size, std::filesystem::file_size(file, absent)) != size;) {
        std::this_thread::sleep_for(kQuiet);
    }
}

void summarise(const std::string& name) {
    trace::Reader reader(name);
    std::size_t frames = 0;
    std::size_t with_hands = 0;
    std::size_t dropped = 0;
    Time length{0};
    while (const std::optional<trace::Frame> frame = reader.next()) {
        ++frames;
        with_hands += frame->hands[kLeft].active || frame->hands[kRight].active ? 1 : 0;
        dropped += frame->dropped_before;
        length = frame->t;
    }
    std::cout << fmt::format("Recorded {} frames, {:.1f} s, to {}\n", frames, trace::to_seconds(length),
                             platform::printable(name));
    if (with_hands == 0) {
        complain("warning", "the runtime saw no hand in that time");
    }
    if (dropped > 0) {
        complain("warning", fmt::format("{} frames were dropped, as the disk was too slow", dropped));
    }
    if (reader.warning()) {
        complain("warning", "it was cut short, by a crash or a full disk; the log may say which");
    }
}

/// Moves the layer's files to where the user wants them. There are several if the app was started again.
void deliver(const std::filesystem::path& recording, const std::string& wanted) {
    for (int number = 1, name_number = 1; std::filesystem::exists(monitor::numbered(recording, number));
         ++number) {
        while (number > 1 && std::filesystem::exists(monitor::numbered(wanted, name_number))) {
            ++name_number;
        }
        const std::filesystem::path part = monitor::numbered(recording, number);
        const std::filesystem::path name = monitor::numbered(wanted, name_number);
        wait_until_written(part);
        try {
            OutputFile output(name);
            std::ifstream draft(part, std::ios::binary);
            for (std::string line; std::getline(draft, line);) {
                output.stream() << line << (draft.eof() ? "" : "\n");
            }
            output.finish();
        } catch (const Failure& failure) {
            throw Failure(failure.code, fmt::format("{}; until the next recording, it is in {}",
                                                    failure.what(), part.string()));
        }
        std::filesystem::remove(part);
        summarise(name.string());
    }
}

void record_running_app(const RecordOptions& options) {
    using Clock = std::chrono::steady_clock;
    constexpr auto kRecord = monitor::Channel::Request::kRecord;
    const monitor::Channel channel;
    if (channel.is_requested(kRecord)) {
        throw Failure(kCannotWork, "another barehand record is running");
    }
    claim_file(options);
    const std::filesystem::path file = channel.recording();
    for (int number = 1; std::filesystem::remove(monitor::numbered(file, number)); ++number) {
    }
    platform::catch_interrupts();
    std::cerr << "Waiting for an app in focus that has the layer on, and is not being recorded already\n";
    std::optional<Clock::time_point> began_at;
    const auto is_long_enough = [&] {
        return began_at && options.seconds &&
               Clock::now() - *began_at >= trace::from_seconds(*options.seconds);
    };
    while (!platform::was_interrupted() && !is_long_enough()) {
        channel.renew(kRecord);
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        if (!began_at && std::filesystem::exists(file)) {
            began_at = Clock::now();
            std::cerr << "Recording; Ctrl-C ends it\n";
        }
    }
    channel.withdraw(kRecord);
    wait_until_written(file);
    if (!std::filesystem::exists(file)) {
        throw Failure(kCannotWork, "nothing was recorded; barehand doctor may say why");
    }
    deliver(file, options.file);
}

}  // namespace

void add_record_command(CLI::App& program, const std::vector<std::string>& app_command) {
    const auto options = std::make_shared<RecordOptions>();
    CLI::App& command =
        *program.add_subcommand("record", "Record raw hands, head and controllers from an app");
    command.add_option("FILE", options->file, "The trace to write")->required()->type_name("");
    command.add_flag("--force", options->force, "Replace FILE if it exists");
    CLI::Option* app = add_launch_options(command, options->launch);
    command
        .add_option("--seconds", options->seconds, "Stop after this long; for an app that is already running")
        ->check(CLI::Range(0.1, 86400.0))
        ->type_name("S")
        ->excludes(app);
    command.get_option("--config")->needs(app);
    command.get_option("--sound")->needs(app);
    command.footer(R"(Examples:
  barehand record pinch.jsonl                          an app that is running, until Ctrl-C
  barehand record pose.jsonl --seconds 3
  barehand record flight.jsonl -- hello_xr -g Vulkan   start an app, and record all of it)");
    command.callback([options, app_command] {
        if (options->launch.command.empty()) {
            record_running_app(*options);
            return;
        }
        prepare_launch(options->launch, app_command);
        const std::filesystem::path file = claim_file(*options);
        platform::set_variable("BAREHAND_RECORD", file.string());
        platform::set_variable(monitor::kReplaceVariable, options->force ? monitor::stamp_of(file) : "");
        launch(options->launch);
    });
}

}  // namespace barehand::cli
