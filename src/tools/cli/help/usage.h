#pragma once

#include <CLI/App.hpp>
#include <string>
#include <vector>

namespace barehand::cli {

/// The subcommands that --help lists.
std::vector<const CLI::App*> listed_commands(const CLI::App& parent);
/// Such as "barehand config show".
std::string full_name(const CLI::App& command);

/// One line that says what is wrong with the command line, and where to read more.
std::string explain_parse_error(const CLI::App& program, const CLI::ParseError& error);

}  // namespace barehand::cli
