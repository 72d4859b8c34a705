#include "tools/cli/common/progress_bar.h"

#include <fmt/format.h>

#include <algorithm>

#include "platform/process.h"

namespace barehand::cli {
namespace {

// Smaller files get no progress bar. This is about half a minute of a trace with two hands.
constexpr std::uintmax_t kLongFileBytes = 10'000'000;
constexpr int kBarColumns = 40;

}  // namespace

ProgressBar::ProgressBar(const std::filesystem::path& file) {
    std::error_code unsized;
    const std::uintmax_t size = std::filesystem::file_size(file, unsized);
    if (!unsized && size >= kLongFileBytes && platform::is_terminal(stderr)) {
        total_bytes_ = size;
    }
}

void ProgressBar::show(std::uintmax_t bytes_read) {
    if (total_bytes_ == 0) {
        return;
    }
    const auto percent = static_cast<int>(std::min(bytes_read, total_bytes_) * 100 / total_bytes_);
    if (percent != shown_percent_) {
        shown_percent_ = percent;
        const std::string done(static_cast<std::size_t>(percent * kBarColumns / 100), '#');
        fmt::print(stderr, "\r[{:<{}}] {:3}%", done, kBarColumns, percent);
    }
}

void ProgressBar::clear() {
    if (shown_percent_ >= 0) {
        shown_percent_ = -1;
        std::fputs("\r\x1b[K", stderr);
    }
}

}  // namespace barehand::cli
