#pragma once

#include <filesystem>
#include <fstream>
#include <optional>
#include <ostream>

#include "platform/process.h"

namespace barehand::cli {

inline constexpr std::string_view kStandardOutput = "-";

/// A file that appears whole or not at all: what was there before stays until finish(). Standard output,
/// pipes and devices are written as they are. Throws Failure.
class OutputFile {
public:
    explicit OutputFile(const std::filesystem::path& path);

    /// Throws if an earlier write has failed.
    std::ostream& stream();
    void finish();

private:
    std::filesystem::path name_;
    bool is_standard_output_;
    std::filesystem::path destination_;
    std::optional<platform::TemporaryFolder> draft_folder_;
    std::ofstream file_;
};

}  // namespace barehand::cli
