#pragma once

#include <cstdint>
#include <filesystem>

namespace barehand::cli {

/// Shows how much of a long file has been read, if standard error is a terminal.
class ProgressBar {
public:
    explicit ProgressBar(const std::filesystem::path& file);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { clear(); }

    void show(std::uintmax_t bytes_read);
    /// Erases the bar, so that a line of text can be printed.
    void clear();

private:
    std::uintmax_t total_bytes_ = 0;
    int shown_percent_ = -1;
};

}  // namespace barehand::cli
