#include "tools/cli/help/completion.h"

#include <algorithm>

#include "settings/presets.h"
#include "tools/cli/help/usage.h"

namespace barehand::cli {
namespace {

struct Choices {
    std::vector<std::string> words;
    bool files = false;
};

/// The completions for an option's value, chosen by the value's name in --help.
Choices choices_for(const CLI::Option& option) {
    const std::string kind = option.get_positional() ? option.get_name() : option.get_type_name();
    const std::vector<std::string_view> presets = settings::preset_names();
    if (kind == "PRESET" || kind == "CONFIG") {
        return {{presets.begin(), presets.end()}, kind == "CONFIG"};
    }
    if (kind == "HAND") {
        return {{"left", "right"}};
    }
    return {{}, kind != "NAME" && kind != "NUMBER" && kind != "S" && kind != "DEGREES"};
}

Choices choices_after(const CLI::App& program, const std::vector<std::string>& words) {
    const CLI::App* command = &program;
    const CLI::Option* awaiting_value = nullptr;
    for (auto word = words.begin(); word + 1 < words.end(); ++word) {
        const std::vector<const CLI::App*> commands = listed_commands(*command);
        const auto named = std::find_if(commands.begin(), commands.end(),
                                        [&](const CLI::App* each) { return each->get_name() == *word; });
        command = named != commands.end() ? *named : command;
        const CLI::Option* option = word->starts_with("--") ? command->get_option_no_throw(*word) : nullptr;
        awaiting_value = option != nullptr && option->get_items_expected_max() > 0 ? option : nullptr;
    }
    if (awaiting_value != nullptr) {
        return choices_for(*awaiting_value);
    }
    Choices choices;
    for (const CLI::App* each : listed_commands(*command)) {
        choices.words.push_back(each->get_name());
    }
    for (const CLI::Option* option : command->get_options()) {
        if (words.back().starts_with('-') && !option->get_positional()) {
            choices.words.push_back(option->get_name());
        }
        choices.files = choices.files || option->get_positional();
    }
    return choices;
}

}  // namespace

void write_completions(const CLI::App& program, const std::vector<std::string>& words, std::ostream& out) {
    if (words.empty()) {
        return;
    }
    if (std::find(words.begin(), words.end() - 1, "--") != words.end() - 1) {
        out << "command\n";
        return;
    }
    const Choices choices = choices_after(program, words);
    out << (choices.files ? "files\n" : "words\n");
    for (const std::string& word : choices.words) {
        if (word.starts_with(words.back())) {
            out << word << '\n';
        }
    }
}

}  // namespace barehand::cli
