#pragma once

#include <filesystem>
#include <optional>

#include "link/encoding.h"

namespace barehand::monitor {

/// A few files, in a folder that only the user can enter, by which the command talks to the layer in a
/// running app. They are in the user's home, which containers share, while /tmp and shared memory may be
/// private.
class Channel {
public:
    enum class Request { kWatch, kRecord };

    Channel();

    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    /// Where the layer records on request. The command moves it on, perhaps to a folder that the app cannot
    /// see.
    [[nodiscard]] std::filesystem::path recording() const { return folder_ / "recording.jsonl"; }

    // The command's side. A request lapses unless it is renewed, so a command that dies leaves none behind.
    /// These two throw std::system_error.
    void create() const;
    void renew(Request request) const;
    void withdraw(Request request) const;
    /// None while there is no whole report.
    [[nodiscard]] std::optional<Report> latest() const;

    // The layer's side.
    [[nodiscard]] bool is_requested(Request request) const;
    void post(const Report& report) const;

private:
    std::filesystem::path folder_;
    std::array<std::filesystem::path, 2> requests_;
    std::filesystem::path report_;
};

}  // namespace barehand::monitor
