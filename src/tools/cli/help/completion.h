#pragma once

#include <CLI/App.hpp>
#include <ostream>
#include <string>
#include <vector>

namespace barehand::cli {

/// Writes completions for the scripts in scripts/packaging/completion. `words` are the arguments so far, of
/// which the last is being typed. The first line of output is "words", "files" if a file name is allowed too,
/// or "command" after a "--". Each further line is one completion.
void write_completions(const CLI::App& program, const std::vector<std::string>& words, std::ostream& out);

}  // namespace barehand::cli
