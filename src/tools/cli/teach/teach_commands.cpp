#include <memory>

#include "tools/cli/common/commands.h"
#include "tools/cli/teach/teach.h"

namespace barehand::cli {
namespace {

std::shared_ptr<TrainingOptions> add_training_options(CLI::App& command) {
    auto options = std::make_shared<TrainingOptions>();
    command.add_option("TRACE", options->trace, "A hand trace")->required()->type_name("");
    command.add_option("--from", options->from_s, "Start at this time in the trace, in seconds")
        ->type_name("S");
    command.add_option("--to", options->to_s, "End at this time in the trace, in seconds")->type_name("S");
    command.add_option("--hand", options->hand, "Use only this hand: left or right")->type_name("HAND");
    command.add_option("--out", options->out, "Write to this file instead of the one that every app reads")
        ->type_name("FILE");
    command.add_flag("--json", options->as_json, "Print JSON, for scripts");
    return options;
}

}  // namespace

void add_teach_commands(CLI::App& program) {
    const auto name = std::make_shared<std::string>();
    const auto within_deg = std::make_shared<double>(kDefaultWithinDeg);
    CLI::App& pose = *program.add_subcommand("teach", "Make a gesture from a pose that is held in a trace");
    pose.add_option("NAME", *name, "What to call the gesture")->required()->type_name("");
    const auto teach_options = add_training_options(pose);
    pose.add_option("--within", *within_deg, "The largest angle by which a finger may differ from the pose")
        ->type_name("DEGREES")
        ->capture_default_str();
    pose.footer(R"(Examples:
  barehand teach horns horns.jsonl
  barehand teach salute session.jsonl --from 12 --to 15 --hand right)");
    pose.callback([name, within_deg, teach_options] { teach(*name, *within_deg, *teach_options); });

    CLI::App& fit =
        *program.add_subcommand("calibrate", "Fit the pinches, the fist and the trigger pull to your hands");
    const auto practice = add_training_options(fit);
    CLI::Option* trace = fit.get_option("TRACE")->required(false);
    CLI::Option* undo = fit.add_flag("--undo")->description("Go back to the previous calibration");
    undo->excludes(trace, "--from", "--to", "--hand", "--json");
    fit.footer(
        R"(Record three of each gesture that you want fitted. Hold each for half a second, and let the hand
rest between them.

Examples:
  barehand calibrate me.jsonl
  barehand calibrate --undo)");
    fit.callback([practice, trace, undo] {
        if (undo->count() > 0) {
            undo_calibration(*practice);
        } else if (trace->count() > 0) {
            calibrate(*practice);
        } else {
            throw CLI::RequiredError("TRACE");
        }
    });
}

}  // namespace barehand::cli
