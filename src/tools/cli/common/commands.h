#pragma once

#include <CLI/App.hpp>
#include <string>
#include <vector>

// Each of these adds a subcommand, whose callback does the work and throws Failure.
namespace barehand::cli {

void add_replay_command(CLI::App& program);
/// `app_command` is everything after the first "--", unparsed, because CLI11 would split an argument such as
/// "[a,b]".
void add_run_command(CLI::App& program, const std::vector<std::string>& app_command);
void add_record_command(CLI::App& program, const std::vector<std::string>& app_command);
void add_score_command(CLI::App& program);
void add_simulate_command(CLI::App& program);
/// Adds install, uninstall, enable, disable, doctor and config.
void add_setup_commands(CLI::App& program);
/// Adds teach and calibrate.
void add_teach_commands(CLI::App& program);
void add_view_command(CLI::App& program);
void add_watch_command(CLI::App& program);

}  // namespace barehand::cli
