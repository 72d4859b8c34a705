#pragma once

#include <filesystem>
#include <functional>
#include <nlohmann/json.hpp>
#include <string>

// Files that commands write. Each function throws Failure.
namespace barehand::cli {

/// Whole or not at all, making any folders on the way.
void write_whole_file(const std::filesystem::path& path, const std::string& text);
/// Not an object if the file is absent or bad. Comments are allowed.
nlohmann::json read_json_file(const std::filesystem::path& path);

void require_config_dir();

/// A configuration file that a command keeps. Its first line holds a checksum of the rest, so a file that
/// someone has typed in is recognised, and never replaced. Commands that change one at the same time take
/// turns, and each starts from what the last left.
class Overlay {
public:
    /// Refuses a file that is neither blank nor as a command left it.
    Overlay(std::filesystem::path path, std::string command);

    /// What the file held, or an empty configuration.
    nlohmann::json json;

    using Change = std::function<void(nlohmann::json&)>;

    /// Reads the file again, changes it and writes it, all under a lock.
    void update(const Change& change);
    /// The same, and if anything changes, previous() gets what the file held.
    void update_keeping_previous(const Change& change);

    /// NAME.previous.json
    [[nodiscard]] Overlay previous() const;
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    void read();
    [[nodiscard]] std::string text() const;

    std::filesystem::path path_;
    std::string command_;
};

}  // namespace barehand::cli
