#pragma once

#include <filesystem>
#include <fstream>
#include <optional>
#include <stdexcept>

#include "platform/files.h"

// Atomic file output. Everything here throws FileError.
namespace barehand::platform {

/// what() names the file and the cause, in a complete message for the user.
class FileError : public std::runtime_error {
    using std::runtime_error::runtime_error;
};

enum class IfTaken { kReplace, kAddNumber };

/// A file that is written atomically: the data goes to a temporary draft, and any existing file stays until
/// finish(). Symbolic links are followed. The file gets the permissions of the one that it replaces, and a
/// new file is private. Pipes and devices are written directly.
class AtomicFile {
public:
    /// Does not check what an existing file holds; the caller must have done so.
    AtomicFile(std::filesystem::path path, IfTaken if_taken);

    /// Throws if an earlier write has failed.
    std::ostream& stream();
    /// Flushes and closes the draft. After this, a full disk cannot make finish() fail.
    void close();
    /// Moves the draft into place, and returns the file's final name.
    std::filesystem::path finish();

private:
    std::filesystem::path name_;
    IfTaken if_taken_;
    std::optional<TemporaryFolder> draft_folder_;
    std::ofstream file_;
};

/// Throws FileError with the name of a file that cannot be written, and the cause.
[[noreturn]] void refuse_output(const std::filesystem::path& name, const std::error_code& cause);

/// The folder that holds the file of this name, after following symbolic links.
std::filesystem::path real_folder_of(const std::filesystem::path& name);

/// Moves a finished file into place as AtomicFile would, even across file systems, and returns its final
/// name. On failure the file stays where it is.
std::filesystem::path move_file(const std::filesystem::path& file, const std::filesystem::path& name,
                                IfTaken if_taken);

}  // namespace barehand::platform
