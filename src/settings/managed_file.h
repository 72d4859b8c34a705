#pragma once

#include <filesystem>
#include <functional>
#include <nlohmann/json.hpp>
#include <string>

#include "platform/atomic_file.h"

// The configuration files and manifests that commands and the menu write. Errors are thrown as
// platform::FileError.
namespace barehand::settings {

/// Writes a file atomically, creating its folder if needed.
void write_whole_file(const std::filesystem::path& path, const std::string& text);
/// Reads JSON, with comments allowed. The result is not an object if the file is missing or invalid.
nlohmann::json read_json_file(const std::filesystem::path& path);

/// Throws for a user without a home folder.
void require_config_dir();

/// What the first line of a calibration, or of taught poses, names as its writer.
inline constexpr const char* kCalibrationWriter = "teach or calibrate";

/// A configuration file that a command maintains, such as a calibration. Its first line holds a checksum of
/// the rest, so a file that someone has edited is recognised and never replaced. Concurrent updates are
/// serialized by a lock.
class ManagedFile {
public:
    /// Reads the file. Throws unless it is missing, blank or exactly as the command wrote it.
    ManagedFile(std::filesystem::path path, std::string command);

    /// What the file held, or an empty configuration.
    nlohmann::json json;

    using Change = std::function<void(nlohmann::json&)>;

    /// Reads the file again, changes it and writes it, all under a lock.
    void update(const Change& change);
    /// The same, but if anything changes, the old contents are saved in previous().
    void update_keeping_previous(const Change& change);

    /// The backup, NAME.previous.json.
    [[nodiscard]] ManagedFile previous() const;
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    void read();
    [[nodiscard]] std::string text() const;

    std::filesystem::path path_;
    std::string command_;
};

}  // namespace barehand::settings
