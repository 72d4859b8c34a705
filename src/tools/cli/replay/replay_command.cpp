#include <fmt/format.h>

#include <iostream>
#include <memory>

#include "platform/log.h"
#include "tools/cli/common/commands.h"
#include "tools/cli/common/failure.h"
#include "tools/cli/common/output_file.h"
#include "tools/cli/common/printing.h"
#include "tools/cli/replay/expectations.h"
#include "tools/cli/replay/replay_report.h"
#include "tools/cli/replay/replay_rig.h"
#include "trace/writer.h"

namespace barehand::cli {
namespace {

struct ReplayOptions {
    std::string trace;
    std::optional<std::string> out;
    std::optional<std::string> config;
    std::optional<std::string> expect;
    bool force = false;
    bool as_json = false;
};

bool is_replay_output(const std::filesystem::path& file) {
    const std::optional<trace::Header> header = trace::header_of(file);
    return header && header->notes.contains(trace::kReplayedNote);
}

constexpr OutputKind kReplayKind{"output of barehand replay", is_replay_output};

trace::Header header_of_output(const trace::Header& input, const ReplayOptions& options) {
    trace::Header header{input.simulated, {}, input.notes};
    header.notes[trace::kReplayedNote] =
        fmt::format("what an app saw through Barehand {}, with {}", BAREHAND_VERSION,
                    options.config.value_or("the default configuration"));
    return header;
}

void report_comparison(Comparison& comparison, const std::string& file, std::ostream& out) {
    comparison.finish();
    for (const std::string& difference : comparison.differences()) {
        print_diagnostic("difference", difference);
    }
    if (const std::size_t count = comparison.difference_count(); count > 0) {
        throw Failure(kDifference,
                      fmt::format("{} difference{} from {}", count, count == 1 ? "" : "s", file));
    }
    out << "As expected by " << platform::printable(file) << '\n';
}

nlohmann::json press_as_json(const app::Press& press) {
    nlohmann::json json{{"hand", name_of(press.side)}, {"input", press.input}, {"from_s", press.from_s}};
    json["to_s"] = press.to_s ? nlohmann::json(*press.to_s) : nlohmann::json();
    return json;
}

void replay_trace(const ReplayOptions& options) {
    if (options.out) {
        refuse_to_replace_an_input(*options.out, {options.trace, options.config, options.expect});
    }
    if (options.as_json && options.out == kStandardOutput) {
        throw Failure(kBadUsage, "--json and --out - cannot share standard output");
    }
    trace::Reader reader(options.trace);
    std::optional<Comparison> comparison;
    if (options.expect) {
        comparison.emplace(read_expectations(*options.expect));
    }

    platform::catch_interrupts();
    ReplayRig rig(options.trace, reader.header(), {options.config});
    std::optional<OutputFile> output;
    if (options.out) {
        output.emplace(*options.out, kReplayKind, options.force);
        trace::write(output->stream(), header_of_output(reader.header(), options));
    }

    std::ostream& out = options.out == kStandardOutput || options.as_json ? std::cerr : std::cout;
    out << "Replaying " << platform::printable(options.trace)
        << (reader.header().simulated ? " (simulated hands)\n" : "\n");
    ProgressBar progress(options.trace);
    nlohmann::json presses = nlohmann::json::array();
    Report report([&](const app::Press& press) {
        progress.clear();
        out << "  " << app::describe(press) << '\n';
        if (options.as_json) {
            presses.push_back(press_as_json(press));
        }
        if (comparison) {
            comparison->add(press);
        }
    });
    rig.play(reader, progress, [&](const trace::Frame& raw, const trace::Frame& seen) {
        report.add(raw, seen);
        if (comparison) {
            comparison->add(seen);
        }
        if (output) {
            trace::write(output->stream(), seen);
        }
        return true;
    });
    const std::string totals = report.finish();
    out << totals;
    if (options.as_json) {
        print_json({{"version", 1}, {"presses", presses}});
    }
    if (reader.warning()) {
        print_diagnostic("warning", *reader.warning());
    }
    if (output) {
        output->finish();
    }
    if (comparison) {
        report_comparison(*comparison, *options.expect, out);
    }
}

}  // namespace

void add_replay_command(CLI::App& program) {
    const auto options = std::make_shared<ReplayOptions>();
    CLI::App& command =
        *program.add_subcommand("replay", "Play a hand trace through the layer, and list the presses");
    command.add_option("TRACE", options->trace, "A hand trace")->required()->type_name("");
    command.add_option("--out", options->out, "Write what the app saw, as a trace; - for standard output")
        ->type_name("FILE");
    command.add_flag("--force", options->force, "Replace FILE even if no replay wrote it")->needs("--out");
    command.add_option("--config", options->config, "A configuration file or the name of a preset")
        ->type_name("CONFIG");
    command
        .add_option("--expect", options->expect,
                    "Compare presses and poses with this file; exit with 1 if they differ")
        ->type_name("FILE");
    command.add_flag("--json", options->as_json, "Print the presses as JSON, which --expect accepts");
    command.footer(R"(Examples:
  barehand replay grab.jsonl
  barehand replay grab.jsonl --config mine.json --out seen.jsonl
  barehand replay grab.jsonl --expect grab.expect.json)");
    command.callback([options] { replay_trace(*options); });
}

}  // namespace barehand::cli
