#pragma once

#include <CLI/App.hpp>
#include <ostream>

namespace barehand::cli {

/// Writes the man page barehand(1) from the same descriptions and examples as --help, so that the two cannot
/// drift apart.
void write_man_page(const CLI::App& program, std::ostream& out);

}  // namespace barehand::cli
