#include "tools/cli/help/usage.h"

#include <fmt/format.h>

#include "settings/spelling.h"

namespace barehand::cli {

std::vector<const CLI::App*> listed_commands(const CLI::App& parent) {
    return parent.get_subcommands([](const CLI::App* command) { return !command->get_group().empty(); });
}

std::string full_name(const CLI::App& command) {
    return (command.get_parent() != nullptr ? full_name(*command.get_parent()) + " " : "") +
           command.get_name();
}

std::string explain_parse_error(const CLI::App& program, const CLI::ParseError& error) {
    const CLI::App* command = &program;
    while (!command->get_subcommands().empty()) {
        command = command->get_subcommands().front();
    }
    std::vector<std::string_view> names;
    for (const CLI::App* choice : listed_commands(*command)) {
        names.emplace_back(choice->get_name());
    }
    std::string cause = error.what();
    if (const std::vector<std::string> words = command->remaining();
        !names.empty() && !words.empty() && !words.front().starts_with('-')) {
        const std::string_view guess = settings::nearest(words.front(), names);
        cause = fmt::format("\"{}\" is not a command", words.front());
        if (settings::is_typo_for(words.front(), guess)) {
            cause += fmt::format(" (the nearest is \"{}\")", guess);
        }
    }
    return fmt::format("{}; see {} --help", cause, full_name(*command));
}

}  // namespace barehand::cli
