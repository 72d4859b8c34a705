#include <fmt/format.h>

#include <memory>

#include "score/label_scorer.h"
#include "settings/load.h"
#include "settings/settings.h"
#include "tools/cli/common/commands.h"
#include "tools/cli/common/config_choice.h"
#include "tools/cli/common/failure.h"
#include "tools/cli/common/printing.h"
#include "tools/cli/common/progress_bar.h"
#include "trace/reader.h"

namespace barehand::cli {
namespace {

struct ScoreOptions {
    std::string trace;
    std::optional<std::string> config;
    bool as_json = false;
};

/// The pipeline's parameters, without the bindings of any hand that emulates no controller and so can press
/// nothing.
std::shared_ptr<const PipelineParams> params_for_scoring(const settings::Settings& settings) {
    const auto params = std::make_shared<PipelineParams>(settings.pipeline);
    for (const Side side : kSides) {
        if (!settings.exposures[side].makes_controller()) {
            (*params)[side].controller.bindings.clear();
            (*params)[side].handles.clear();
        }
    }
    return params;
}

score::Score score_of(const ScoreOptions& options) {
    std::vector<settings::Origin> origins;
    if (options.config) {
        choose_config(*options.config);
        origins.push_back({*options.config, true});
    }
    const settings::Loaded loaded = settings::load(origins);
    for (const std::string& warning : loaded.findings.warnings) {
        print_diagnostic("warning", warning);
    }
    if (!loaded.findings.errors.empty()) {
        throw Failure(kBadInput, loaded.findings.errors.front());
    }
    trace::Reader reader(options.trace);
    score::LabelScorer scorer(params_for_scoring(*loaded.settings), reader.header());
    ProgressBar progress(options.trace);
    while (const std::optional<trace::Frame> frame = reader.next()) {
        scorer.add(*frame);
        progress.show(reader.bytes_read());
    }
    progress.clear();
    if (reader.warning()) {
        print_diagnostic("warning", *reader.warning());
    }
    return scorer.score();
}

nlohmann::json spans_as_json(const std::vector<score::Span>& spans) {
    nlohmann::json list = nlohmann::json::array();
    for (const score::Span& span : spans) {
        list.push_back({{"hand", name_of(span.side)},
                        {"control", span.name},
                        {"from_s", span.from_s},
                        {"to_s", span.to_s}});
    }
    return list;
}

void print_score(const score::Score& score) {
    for (const auto& [kind, spans] : {std::pair("missed", &score.misses), {"extra", &score.extras}}) {
        for (const score::Span& span : *spans) {
            print_line(fmt::format("  {}: {} {} from {:.3f} s to {:.3f} s", kind, name_of(span.side),
                                   span.name, span.from_s, span.to_s));
        }
    }
    print_line(fmt::format("{} hit, {} missed, {} extra", score.hits.size(), score.misses.size(),
                           score.extras.size()));
    if (!score.hits.empty()) {
        print_line(
            fmt::format("Delay from the start of the label: median {:.0f} ms, 90th percentile {:.0f} ms",
                        1000 * score.delay_s(0.5), 1000 * score.delay_s(0.9)));
    }
}

void score_trace(const ScoreOptions& options) {
    const score::Score score = score_of(options);
    if (options.as_json) {
        const auto delay_ms = [&](double share) {
            return score.hits.empty() ? nlohmann::json() : nlohmann::json(1000 * score.delay_s(share));
        };
        print_json({{"hits", score.hits.size()},
                    {"misses", spans_as_json(score.misses)},
                    {"extras", spans_as_json(score.extras)},
                    {"median_delay_ms", delay_ms(0.5)},
                    {"p90_delay_ms", delay_ms(0.9)}});
    } else {
        print_score(score);
    }
    if (score.hits.empty() && score.misses.empty()) {
        print_diagnostic(
            "warning", options.trace + ": no label names a control or a bound gesture, so no press is meant");
    }
    if (!score.misses.empty() || !score.extras.empty()) {
        throw Failure(kDifference, "the presses differ from the labels of " + options.trace);
    }
}

}  // namespace

void add_score_command(CLI::App& program) {
    const auto options = std::make_shared<ScoreOptions>();
    CLI::App& command =
        *program.add_subcommand("score", "Count hits, misses and extra presses against a trace's labels");
    command.add_option("TRACE", options->trace, "A hand trace with labels")->required()->type_name("");
    command.add_option("--config", options->config, "A configuration file or the name of a preset")
        ->type_name("CONFIG");
    command.add_flag("--json", options->as_json, "Print JSON, for scripts");
    command.footer(R"(Examples:
  barehand score labelled.jsonl
  barehand score labelled.jsonl --config mine.json --json)");
    command.callback([options] { score_trace(*options); });
}

}  // namespace barehand::cli
