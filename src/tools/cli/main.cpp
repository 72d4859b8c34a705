#include <CLI/CLI.hpp>
#include <algorithm>
#include <iostream>

#include "platform/process.h"
#include "tools/cli/common/commands.h"
#include "tools/cli/common/failure.h"
#include "tools/cli/help/completion.h"
#include "tools/cli/help/man_page.h"
#include "tools/cli/help/usage.h"
#include "trace/reader.h"

namespace barehand::cli {
namespace {

std::vector<std::string> words_after_dashes(const std::vector<std::string>& words) {
    const auto dashes = std::find(words.begin(), words.end(), "--");
    return {dashes == words.end() ? dashes : dashes + 1, words.end()};
}

/// Handles the hidden options --man-page, which the build uses, and --complete, which shells use. Returns
/// false for any other command line.
bool handle_hidden_options(const CLI::App& program, const std::vector<std::string>& words) {
    if (words.size() == 2 && words[1] == "--man-page") {
        write_man_page(program, std::cout);
        return true;
    }
    if (words.size() > 2 && words[1] == "--complete") {
        write_completions(program, {words.begin() + 2, words.end()}, std::cout);
        return true;
    }
    return false;
}

int dispatch(std::vector<std::string> words) {
    if (words.size() > 1 && words[1] == "help") {
        words.erase(words.begin() + 1);
        words.emplace_back("--help");
    }
    CLI::App program("Play any OpenXR app with bare hands.", "barehand");
    program.set_version_flag("--version", "barehand " BAREHAND_VERSION);
    program.require_subcommand(0, 1);
    program.allow_windows_style_options(false);  // A path may start with a slash.
    const auto app_command = words_after_dashes(words);
    add_run_command(program, app_command);
    add_watch_command(program);
    add_record_command(program, app_command);
    add_view_command(program);
    add_replay_command(program);
    add_score_command(program);
    add_simulate_command(program);
    add_teach_commands(program);
    add_setup_commands(program);
    program.footer(R"(Examples:
  barehand run -- hello_xr -g Vulkan      start an app with hands as its controllers
  barehand doctor                         find out why nothing happens
  barehand simulate --out demo.jsonl      make a simulated trace
  barehand replay demo.jsonl              see what it presses, with no headset
  barehand replay --help                  more about one command)");
    if (handle_hidden_options(program, words)) {
        return std::cout.flush() ? kSuccess : kCannotWork;
    }
    try {
        program.parse(std::vector(words.rbegin(),
                                  std::prev(words.rend())));  // CLI11 takes the arguments in reverse order.
        if (program.get_subcommands().empty()) {
            std::cerr << program.help();
            return kBadUsage;
        }
    } catch (const CLI::Success& request) {
        program.exit(request);
    } catch (const CLI::ParseError& error) {
        throw Failure(kBadUsage, explain_parse_error(program, error));
    }
    if (!std::cout.flush()) {
        throw Failure(kCannotWork, "standard output cannot be written");
    }
    return kSuccess;
}

}  // namespace
}  // namespace barehand::cli

int main(int argument_count, char** arguments) {
    using namespace barehand::cli;
    try {
        return dispatch(barehand::platform::start_command(argument_count, arguments));
    } catch (const AppEnded& end) {
        return end.code;
    } catch (const Failure& failure) {
        print_diagnostic("error", failure.what());
        return failure.code;
    } catch (const barehand::trace::Error& failure) {
        print_diagnostic("error", failure.what());
        return kBadInput;
    } catch (const std::exception& failure) {
        print_diagnostic("error", failure.what());
        return kCannotWork;
    }
}
