#pragma once

#include <filesystem>
#include <ostream>

#include "tools/cli/view/run_columns.h"
#include "tools/cli/view/trace_columns.h"

namespace barehand::cli {

/// The data of the page that `barehand view` writes: a trace, and its replay with each configuration.
struct Page {
    std::string title;
    bool simulated = false;
    TraceColumns trace;
    std::vector<RunColumns> runs;
};

/// Writes the page as one self-contained HTML file. Throws Failure if a part is missing from `parts_dir`.
void write_page(std::ostream& out, const Page& page, const std::filesystem::path& parts_dir);
/// Whether write_page made this file.
bool is_page(const std::filesystem::path& file);

}  // namespace barehand::cli
