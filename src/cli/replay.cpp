#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <memory>

#include "cli/app/installation.h"
#include "cli/app/touch_observer.h"
#include "cli/commands.h"
#include "cli/config_choice.h"
#include "cli/expectations.h"
#include "cli/failure.h"
#include "cli/output_file.h"
#include "cli/progress.h"
#include "cli/read_ahead.h"
#include "cli/report.h"
#include "platform/log.h"
#include "replay/habits.h"
#include "trace/reader.h"
#include "trace/writer.h"

namespace barehand::cli {
namespace {

struct ReplayOptions {
    std::string trace;
    std::optional<std::string> out;
    std::optional<std::string> config;
    std::optional<std::string> expect;
};

void refuse_to_replace_an_input(const ReplayOptions& options) {
    for (const auto& input : {std::optional(options.trace), options.config, options.expect}) {
        std::error_code absent;
        if (options.out && input && std::filesystem::equivalent(*options.out, *input, absent)) {
            throw Failure(kBadUsage, fmt::format("--out {} would replace the input {}; choose another name",
                                                 *options.out, *input));
        }
    }
}

/// Hand tracking, unless the trace plays a runtime that lacks it.
std::vector<std::string> extensions_for(const std::string& trace_name, const trace::Header& header) {
    replay::Habits habits;
    try {
        for (const std::string& name : header.runtime_habits) {
            habits.add(name);
        }
    } catch (const std::invalid_argument& refusal) {
        throw Failure(kBadInput, fmt::format("{}: \"runtime_habits\": {}", trace_name, refusal.what()));
    }
    const auto offered = habits.extensions();
    std::vector<std::string> wanted;
    if (std::count(offered.begin(), offered.end(), XR_EXT_HAND_TRACKING_EXTENSION_NAME) > 0) {
        wanted.emplace_back(XR_EXT_HAND_TRACKING_EXTENSION_NAME);
    }
    return wanted;
}

std::unique_ptr<app::App> start_app(const app::Installation& installation,
                                    const std::vector<std::string>& extensions) {
    const std::string advice =
        fmt::format("check that Barehand is complete in {}", installation.private_dir().string());
    std::unique_ptr<app::App> started;
    try {
        started = std::make_unique<app::App>("barehand-replay", XR_API_VERSION_1_0, extensions);
    } catch (const app::CallFailed& failure) {
        throw Failure(kCannotWork, fmt::format("{}; {}", failure.what(), advice));
    }
    if (!platform::is_library_loaded(installation.layer())) {
        throw Failure(kCannotWork, "the OpenXR loader did not load the layer; " + advice);
    }
    started->start_session();
    return started;
}

trace::Header header_of_output(const trace::Header& given, const ReplayOptions& options) {
    trace::Header header{given.simulated, {}, given.notes};
    header.notes["replayed"] = fmt::format("what an app saw through Barehand {}, with {}", BAREHAND_VERSION,
                                           options.config.value_or("the default configuration"));
    return header;
}

void judge(Comparison& comparison, const std::string& file, std::ostream& out) {
    comparison.finish();
    for (const std::string& difference : comparison.differences()) {
        complain("difference", difference);
    }
    if (const std::size_t count = comparison.difference_count(); count > 0) {
        throw Failure(kDifference,
                      fmt::format("{} difference{} from {}", count, count == 1 ? "" : "s", file));
    }
    out << "As expected by " << platform::printable(file) << '\n';
}

void replay_trace(const ReplayOptions& options) {
    refuse_to_replace_an_input(options);
    trace::Reader reader(options.trace);
    const auto extensions = extensions_for(options.trace, reader.header());
    std::optional<Comparison> comparison;
    if (options.expect) {
        comparison.emplace(read_expectations(*options.expect));
    }

    platform::catch_interrupts();
    const auto installation = app::Installation::of_this_command();
    const app::Isolation isolation(installation, reader.header().runtime_habits);
    if (options.config) {
        choose_config(*options.config);
    }
    std::optional<OutputFile> output;
    if (options.out) {
        trace::write(output.emplace(*options.out).stream(), header_of_output(reader.header(), options));
    }
    const auto xr_app = start_app(installation, extensions);
    app::TouchObserver observer(*xr_app);

    std::ostream& out = options.out == kStandardOutput ? std::cerr : std::cout;
    out << "Replaying " << platform::printable(options.trace)
        << (reader.header().simulated ? " (simulated hands)\n" : "\n");
    ProgressBar progress(options.trace);
    Report report([&](const app::Press& press) {
        progress.clear();
        out << "  " << app::describe(press) << '\n';
        if (comparison) {
            comparison->add(press);
        }
    });
    ReadAhead ahead(reader);
    for (auto batch = ahead.next(); !batch.frames.empty(); batch = ahead.next()) {
        for (const trace::Frame& raw : batch.frames) {
            const trace::Frame& seen = observer.observe(raw);
            report.add(raw, seen);
            if (comparison) {
                comparison->add(seen);
            }
            if (output) {
                trace::write(output->stream(), seen);
            }
        }
        xr_app->take_events();
        progress.show(batch.bytes_read);
        throw_if_interrupted();
    }
    progress.clear();
    throw_if_interrupted();
    const std::string totals = report.finish();
    out << totals;
    if (reader.warning()) {
        complain("warning", *reader.warning());
    }
    if (output) {
        output->finish();
    }
    if (comparison) {
        judge(*comparison, *options.expect, out);
    }
}

}  // namespace

void add_replay_command(CLI::App& program) {
    const auto options = std::make_shared<ReplayOptions>();
    CLI::App& command =
        *program.add_subcommand("replay", "Play a hand trace through the layer, and say what it pressed");
    command.add_option("TRACE", options->trace, "A hand trace")->required()->type_name("");
    command.add_option("--out", options->out, "Write what the app saw, as a trace; - for standard output")
        ->type_name("FILE");
    command.add_option("--config", options->config, "A configuration file or the name of a preset")
        ->type_name("CONFIG");
    command
        .add_option("--expect", options->expect,
                    "Compare presses and poses with this file; exit with 1 if they differ")
        ->type_name("FILE");
    command.footer(R"(Examples:
  barehand replay grab.jsonl
  barehand replay grab.jsonl --config mine.json --out seen.jsonl
  barehand replay grab.jsonl --expect grab.expect.json)");
    command.callback([options] { replay_trace(*options); });
}

}  // namespace barehand::cli
