#pragma once

#include <CLI/App.hpp>
#include <ostream>
#include <string>
#include <vector>

namespace barehand::cli {

/// For the scripts in scripts/packaging/completion. `words` follow the command's name, and the last is being
/// typed. The first line is "words", "files" if a file's name would do too, or "command" after a "--". Each
/// further line is a word that fits.
void write_completions(const CLI::App& program, const std::vector<std::string>& words, std::ostream& out);

}  // namespace barehand::cli
