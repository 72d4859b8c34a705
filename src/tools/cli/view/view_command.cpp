#include <fmt/format.h>

#include <iostream>
#include <limits>
#include <memory>

#include "platform/log.h"
#include "tools/cli/common/commands.h"
#include "tools/cli/common/failure.h"
#include "tools/cli/common/output_file.h"
#include "tools/cli/replay/replay_rig.h"
#include "tools/cli/view/page.h"

namespace barehand::cli {
namespace {

/// Half an hour at 90 Hz. Much more would pass the longest text that browsers can hold.
constexpr std::size_t kMostFramesOnAPage = 162'000;

struct ViewOptions {
    std::string trace;
    std::optional<std::string> out;
    std::optional<std::string> config;
    std::optional<std::string> compare;
    bool force = false;
    double from_s = 0;
    double to_s = std::numeric_limits<double>::infinity();
};

constexpr OutputKind kPageKind{"page from barehand view", is_page};

/// Adds a replay to the page, and with the first one the trace itself. Returns the reader's warning.
std::optional<std::string> add_run(Page& page, const ViewOptions& options,
                                   const std::optional<std::string>& config) {
    const bool is_first = page.runs.empty();
    RunColumns& run =
        page.runs.emplace_back(config ? std::filesystem::path(*config).filename().string() : "your settings");
    trace::Reader reader(options.trace);
    page.simulated = reader.header().simulated;
    ProgressBar progress(options.trace);
    ReplayRig rig(options.trace, reader.header(),
                  {.config = config, .reports_every_step = true, .as_recorded_app = !config});
    rig.play(reader, progress, [&](const trace::Frame& raw, const trace::Frame& seen) {
        const double time_s = trace::to_seconds(raw.t);
        if (time_s >= options.from_s && time_s <= options.to_s) {
            run.add(seen, rig.display_time());
            if (is_first) {
                page.trace.add(raw);
            }
        }
        if (page.trace.frame_count() > kMostFramesOnAPage) {
            throw Failure(kBadInput, fmt::format("{}: a page holds {} frames, which end at {:.0f} s; "
                                                 "choose a part with --from and --to",
                                                 options.trace, kMostFramesOnAPage, time_s));
        }
        return time_s < options.to_s;
    });
    std::ifstream reports = rig.finish();
    if (!run.finish(reports)) {
        throw Failure(kCannotWork,
                      fmt::format("the temporary folder {} has no room for the replay; free some, "
                                  "or name another in TMPDIR (on Windows, TMP)",
                                  std::filesystem::temp_directory_path().string()));
    }
    return reader.warning();
}

void view_trace(const ViewOptions& options) {
    if (options.compare && std::filesystem::is_other(options.trace)) {
        throw Failure(kBadInput,
                      options.trace + ": --compare needs an ordinary file, which can be read twice");
    }
    if (options.from_s >= options.to_s) {
        throw Failure(kBadUsage, "--from must be before --to");
    }
    const std::string name =
        options.out.value_or(std::filesystem::path(options.trace).stem().string() + ".html");
    refuse_to_replace_an_input(name, {options.trace, options.config, options.compare});
    platform::catch_interrupts();
    OutputFile output(name, kPageKind, options.force);
    Page page{std::filesystem::path(options.trace).filename().string()};
    if (const auto warning = add_run(page, options, options.config)) {
        print_diagnostic("warning", *warning);
    }
    if (page.trace.frame_count() == 0) {
        throw Failure(kBadInput, options.trace + " has no frames to show");
    }
    if (options.compare) {
        add_run(page, options, options.compare);
    }
    write_page(output.stream(), page, app::Installation::of_this_command().private_dir() / "view");
    output.finish();
    if (name != kStandardOutput) {
        std::cout << platform::printable(std::filesystem::absolute(name).lexically_normal().string()) << '\n';
    }
}

}  // namespace

void add_view_command(CLI::App& program) {
    const auto options = std::make_shared<ViewOptions>();
    CLI::App& command =
        *program.add_subcommand("view", "Make a web page that shows why a gesture fired, or did not");
    command.add_option("TRACE", options->trace, "A hand trace")->required()->type_name("");
    command.add_option("--out", options->out, "The page to write; the trace's name with .html unless given")
        ->type_name("PAGE");
    command.add_flag("--force", options->force, "Replace PAGE even if it is no earlier page");
    command
        .add_option("--config", options->config,
                    "A configuration file or preset, in place of your own settings")
        ->type_name("CONFIG");
    command.add_option("--compare", options->compare, "A second one, shown beside the first")
        ->type_name("CONFIG");
    command.add_option("--from", options->from_s, "Show only from this time on")
        ->type_name("S")
        ->check(CLI::NonNegativeNumber);
    command.add_option("--to", options->to_s, "Show only up to this time")
        ->type_name("S")
        ->check(CLI::NonNegativeNumber);
    command.footer(R"(Examples:
  barehand view pinch.jsonl                        writes pinch.html, and prints its path
  barehand view pinch.jsonl --compare default      your settings beside the shipped ones
  barehand view flight.jsonl --config dcs --from 600 --to 660)");
    command.callback([options] { view_trace(*options); });
}

}  // namespace barehand::cli
