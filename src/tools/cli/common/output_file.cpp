#include "tools/cli/common/output_file.h"

#include <fmt/format.h>

#include <cerrno>
#include <iostream>

#include "tools/cli/common/failure.h"

namespace barehand::cli {
namespace fs = std::filesystem;

OutputFile::OutputFile(fs::path path, const OutputKind& kind, bool force)
    : name_(std::move(path)), only_kind_(force ? std::nullopt : std::optional(kind)) {
    if (name_.empty()) {
        throw Failure(kBadUsage, "--out is empty; expected the name of a file");
    }
    if (name_ != kStandardOutput) {
        refuse_another_kind();
        file_.emplace(name_, platform::IfTaken::kReplace);
    }
}

void OutputFile::refuse_another_kind() const {
    std::error_code absent;
    if (only_kind_ && fs::is_regular_file(name_, absent) && !fs::is_empty(name_, absent) &&
        !only_kind_->matches(name_)) {
        throw Failure(kBadUsage, fmt::format("{} exists, and is no {}; choose another name with --out, or "
                                             "replace it with --force",
                                             name_.string(), only_kind_->name));
    }
}

std::ostream& OutputFile::stream() {
    if (!file_ && !std::cout) {
        platform::refuse_output(name_, {errno, std::generic_category()});
    }
    return file_ ? file_->stream() : std::cout;
}

void OutputFile::finish() {
    stream().flush();
    stream();
    if (file_) {
        file_->close();
        refuse_another_kind();
        file_->finish();
    }
}

void refuse_to_replace_an_input(const std::string& out,
                                const std::vector<std::optional<std::string>>& inputs) {
    for (const auto& input : inputs) {
        std::error_code absent;
        if (input && std::filesystem::equivalent(out, *input, absent)) {
            throw Failure(kBadUsage,
                          fmt::format("{} would replace the input {}; choose another name", out, *input));
        }
    }
}

}  // namespace barehand::cli
