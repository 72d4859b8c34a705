#pragma once

#include <filesystem>
#include <fstream>
#include <optional>
#include <ostream>
#include <vector>

#include "platform/process.h"

// Atomic file output, which all commands use. Everything here throws Failure.
namespace barehand::cli {

inline constexpr std::string_view kStandardOutput = "-";

/// A kind of file that a command writes, and may therefore replace without --force.
struct OutputKind {
    std::string_view name;  // Such as "page from barehand view".
    bool (*matches)(const std::filesystem::path& file);
};

enum class IfTaken { kReplace, kAddNumber };

/// A file that is written atomically: the data goes to a temporary draft, and any existing file stays until
/// finish(). Symbolic links are followed. The file gets the permissions of the one that it replaces, and a
/// new file is private. Standard output, pipes and devices are written directly.
class OutputFile {
public:
    /// Does not check what an existing file holds; the caller must have done so.
    OutputFile(const std::filesystem::path& path, IfTaken if_taken);
    /// Unless `force` is set, refuses to replace anything but an empty file or one of this kind. That is
    /// checked now, and again in finish().
    OutputFile(const std::filesystem::path& path, const OutputKind& kind, bool force);

    /// Throws if an earlier write has failed.
    std::ostream& stream();
    /// Flushes and closes the draft. After this, a full disk cannot make finish() fail.
    void close();
    /// Moves the draft into place, and returns the file's final name.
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

/// Throws Failure with the name of a file that cannot be written, and the cause.
[[noreturn]] void refuse_output(const std::filesystem::path& name, const std::error_code& cause);

/// Throws Failure if the output is one of the inputs.
void refuse_to_replace_an_input(const std::string& out,
                                const std::vector<std::optional<std::string>>& inputs);

/// The folder that holds the file of this name, after following symbolic links.
std::filesystem::path real_folder_of(const std::filesystem::path& name);

/// Moves a finished file into place as OutputFile would, even across file systems, and returns its final
/// name. On failure the file stays where it is.
std::filesystem::path move_file(const std::filesystem::path& file, const std::filesystem::path& name,
                                IfTaken if_taken);

}  // namespace barehand::cli
