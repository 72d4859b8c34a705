#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "platform/files.h"

// A draft is what the layer has recorded for a command, until the command moves it to the chosen name.
namespace barehand::cli {

/// The name that the user has chosen for a recording.
class RecordingName {
public:
    /// Finds out now what would otherwise fail after the recording. Throws Failure.
    RecordingName(std::filesystem::path file, bool force);

    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    /// True for the file that --force was given for, while it is unchanged.
    [[nodiscard]] bool may_be_replaced() const;

private:
    std::filesystem::path file_;
    std::filesystem::file_time_type written_at_;
    bool existed_ = false;
};

/// The draft beside a chosen name, NAME.unfinished.jsonl, which no other command touches while this lives. It
/// is on the disk that the user chose, and in plain sight if the command is killed.
class DraftLock {
public:
    /// Throws Failure if another command has it.
    explicit DraftLock(const RecordingName& name);
    DraftLock(const DraftLock&) = delete;
    DraftLock& operator=(const DraftLock&) = delete;
    ~DraftLock();

    [[nodiscard]] const std::filesystem::path& file() const { return file_; }

private:
    std::filesystem::path file_;
    std::filesystem::path lock_file_;
    std::optional<platform::FileLock> lock_;
};

/// Throws Failure if another command holds this lock on a draft.
void refuse_if_busy(const platform::FileLock& lock);

/// How the app that was recorded last ended. Many leave their recording open, just as a crash does.
enum class AppEnd { kNormal, kMaybeCrashed };

/// Its parts are the given files and their numbered siblings, one for each OpenXR instance. A part is only
/// ever moved, unless it has no frame. The methods throw Failure.
class DraftRecording {
public:
    explicit DraftRecording(std::vector<std::filesystem::path> files) : files_(std::move(files)) {}

    [[nodiscard]] bool has_begun() const { return !parts().empty(); }
    [[nodiscard]] bool is_being_written() const;

    /// Moves what an earlier command left to recovered.jsonl beside this name, and says so.
    void recover(const RecordingName& name) const;
    /// Moves the parts to this name, and describes them. One that was cut short replaces nothing, and is a
    /// failure once it has been kept.
    void deliver(const RecordingName& name, AppEnd end) const;

private:
    [[nodiscard]] std::vector<std::filesystem::path> parts() const;
    void wait_until_written() const;

    std::vector<std::filesystem::path> files_;
};

}  // namespace barehand::cli
