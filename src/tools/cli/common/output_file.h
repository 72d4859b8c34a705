#pragma once

#include <filesystem>
#include <fstream>
#include <optional>
#include <ostream>
#include <vector>

#include "platform/process.h"

// The one way in which commands write files. Everything here throws Failure.
namespace barehand::cli {

inline constexpr std::string_view kStandardOutput = "-";

/// What a command writes, and so may replace without --force.
struct OutputKind {
    std::string_view name;  // "page from barehand view"
    bool (*matches)(const std::filesystem::path& file);
};

enum class IfTaken { kReplace, kAddNumber };

/// A file that appears whole or not at all: what was there before stays until finish(). It is written
/// through a symbolic link, and has the permissions of the file that it replaces; a new one is private.
/// Standard output, pipes and devices are written as they are.
class OutputFile {
public:
    /// For a caller that has made sure of what it replaces.
    OutputFile(const std::filesystem::path& path, IfTaken if_taken);
    /// Refuses to replace anything but an empty file or one of this kind, now and at the finish.
    OutputFile(const std::filesystem::path& path, const OutputKind& kind, bool force);

    /// Throws if an earlier write has failed.
    std::ostream& stream();
    /// Ends the writing, after which a full disk can no longer fail finish().
    void close();
    /// Returns the name that the file got.
    std::filesystem::path finish();

private:
    void open();
    void refuse_another_kind() const;

    std::filesystem::path name_;
    IfTaken if_taken_ = IfTaken::kReplace;
    std::optional<OutputKind> only_kind_;
    std::optional<platform::TemporaryFolder> draft_folder_;
    std::ofstream file_;
};

/// Fails with the name of a file that cannot be written, and the cause.
[[noreturn]] void refuse_output(const std::filesystem::path& name, const std::error_code& cause);

/// Throws Failure if the output is one of the inputs.
void refuse_to_replace_an_input(const std::string& out,
                                const std::vector<std::optional<std::string>>& inputs);

/// The folder in which a file of this name is replaced, after any links.
std::filesystem::path real_folder_of(const std::filesystem::path& name);

/// Gives a finished file a name as OutputFile would, on any disk, and returns it. If that fails, the file
/// stays where it is.
std::filesystem::path move_file(const std::filesystem::path& file, const std::filesystem::path& name,
                                IfTaken if_taken);

}  // namespace barehand::cli
