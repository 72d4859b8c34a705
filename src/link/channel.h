#pragma once

#include <array>
#include <filesystem>
#include <optional>

#include "link/report.h"
#include "link/status.h"

namespace barehand::link {

/// The folder that holds the channels, within a state folder.
std::filesystem::path channels_dir(const std::filesystem::path& state_dir);

/// The files through which commands talk to the layer in one OpenXR instance. They are in the user's home,
/// which containers share, while /tmp, shared memory and process ids may be private.
class Channel {
public:
    enum class Request { kWatch, kRecord };

    explicit Channel(std::filesystem::path folder);
    /// Makes a channel with a new id, which only the user can enter. Throws std::system_error.
    static Channel create();

    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    [[nodiscard]] std::string id() const { return folder_.filename().string(); }
    /// The layer holds a lock on this for as long as its instance lives.
    [[nodiscard]] std::filesystem::path lock_file() const { return folder_ / "lock"; }
    [[nodiscard]] const std::filesystem::path& status_file() const { return status_file_; }
    /// Where the layer records on request. The command moves the recording on, perhaps to a folder that the
    /// app cannot see.
    [[nodiscard]] std::filesystem::path recording_file() const { return folder_ / "recording.jsonl"; }
    /// A report of every step, if the LaunchRequest asked for that.
    [[nodiscard]] std::filesystem::path steps_file() const { return folder_ / "steps"; }

    // The command's side.
    /// Whether the instance still lives. The system releases the lock however the app ends.
    [[nodiscard]] bool is_open() const;
    [[nodiscard]] std::optional<Status> read_status() const;
    /// A request expires unless it is renewed, so a command that dies leaves none in force. Throws
    /// std::system_error if the channel is open and cannot be written.
    void renew(Request request) const;
    void withdraw(Request request) const;
    /// None while there is no complete report.
    [[nodiscard]] std::optional<Report> latest_report() const;

    // The layer's side.
    /// Makes the folder and its fixed files, unless they exist. Throws std::system_error.
    void create_files() const;
    /// The size of the status file, if there is one.
    [[nodiscard]] std::optional<std::uintmax_t> status_bytes() const;
    /// Replaces the status in one step. Returns false, and leaves the old one, if it cannot.
    [[nodiscard]] bool write_status(const Status& status) const;
    [[nodiscard]] bool is_requested(Request request) const;
    void post(const Report& report) const;

private:
    [[nodiscard]] const std::filesystem::path& file_of(Request request) const {
        return request_files_[static_cast<std::size_t>(request)];
    }

    std::filesystem::path folder_;
    // The layer looks for these several times a second, so their paths are built once.
    std::array<std::filesystem::path, 2> request_files_;
    std::filesystem::path report_file_;
    std::filesystem::path status_file_;
};

}  // namespace barehand::link
