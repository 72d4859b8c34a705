#pragma once

#include <filesystem>
#include <optional>
#include <ostream>
#include <vector>

#include "platform/atomic_file.h"

// Everything here throws Failure or platform::FileError.
namespace barehand::cli {

inline constexpr std::string_view kStandardOutput = "-";

/// A kind of file that a command writes, and may therefore replace without --force.
struct OutputKind {
    std::string_view name;  // Such as "page from barehand view".
    bool (*matches)(const std::filesystem::path& file);
};

/// A command's output: an AtomicFile, or standard output.
class OutputFile {
public:
    /// Unless `force` is set, refuses to replace anything but an empty file or one of this kind. That is
    /// checked now, and again in finish().
    OutputFile(std::filesystem::path path, const OutputKind& kind, bool force);

    /// Throws if an earlier write has failed.
    std::ostream& stream();
    /// Moves the draft into place.
    void finish();

private:
    void refuse_another_kind() const;

    std::filesystem::path name_;
    std::optional<OutputKind> only_kind_;
    std::optional<platform::AtomicFile> file_;  // none for standard output
};

/// Throws Failure if the output is one of the inputs.
void refuse_to_replace_an_input(const std::string& out,
                                const std::vector<std::optional<std::string>>& inputs);

}  // namespace barehand::cli
