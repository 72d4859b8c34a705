#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "trace/trace_frame.h"

namespace barehand::trace {

inline constexpr std::size_t kLongestLineBytes = 1 << 20;

/// A trace that cannot be read. what() is a complete message, with the file, the line and the key.
struct Error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Reads a trace a line at a time, so memory does not grow with its length. Throws Error.
class Reader {
public:
    explicit Reader(const std::filesystem::path& path);

    [[nodiscard]] const Header& header() const { return header_; }
    /// The next frame, or none at the end of the trace.
    std::optional<Frame> next();

    [[nodiscard]] std::uintmax_t bytes_read() const { return bytes_read_; }
    /// Set if the trace's last line was truncated, and so was skipped.
    [[nodiscard]] const std::optional<std::string>& warning() const { return warning_; }

private:
    std::optional<std::string_view> next_line();
    [[nodiscard]] std::string message(std::string_view problem) const;

    std::string name_;
    std::ifstream file_;
    std::vector<char> buffer_;
    std::uintmax_t line_number_ = 0;
    std::uintmax_t bytes_read_ = 0;
    Header header_;
    std::optional<Time> previous_t_;
    std::optional<std::string> warning_;
};

/// The header key that marks a trace of what an app saw, as opposed to what a runtime reported.
inline constexpr const char* kReplayedNote = "replayed";

/// The file's header, or none if it is not a trace.
std::optional<Header> header_of(const std::filesystem::path& file);

}  // namespace barehand::trace
