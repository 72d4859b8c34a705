#include "cli/output_file.h"

#include <cerrno>
#include <iostream>

#include "cli/failure.h"

namespace barehand::cli {
namespace {

constexpr const char* kDraftName = "draft";

[[noreturn]] void refuse_output(const std::filesystem::path& name, const std::error_code& cause) {
    throw Failure(kCannotWork, name.string() + ": cannot be written: " + cause.message());
}

}  // namespace

OutputFile::OutputFile(const std::filesystem::path& path)
    : name_(path), is_standard_output_(path == kStandardOutput) {
    namespace fs = std::filesystem;
    if (is_standard_output_) {
        return;
    }
    try {
        const bool exists = fs::exists(path);
        if (exists && !fs::is_regular_file(path)) {
            file_.open(path, std::ios::binary);
        } else if (exists && !std::ofstream(path, std::ios::app)) {
            // Renaming would replace even a file that is protected against writing.
            refuse_output(name_, {errno, std::generic_category()});
        } else {
            destination_ = fs::weakly_canonical(fs::absolute(path));
            const fs::path draft = draft_folder_.emplace(destination_.parent_path()).path() / kDraftName;
            file_.open(draft, std::ios::binary);
            if (exists) {
                fs::permissions(draft, fs::status(path).permissions());
            }
        }
    } catch (const std::system_error& failure) {
        refuse_output(name_, failure.code());
    }
    stream();
}

std::ostream& OutputFile::stream() {
    std::ostream& out = is_standard_output_ ? std::cout : file_;
    if (!out) {
        refuse_output(name_, {errno, std::generic_category()});
    }
    return out;
}

void OutputFile::finish() {
    stream().flush();
    if (file_.is_open()) {
        file_.close();
    }
    stream();
    std::error_code failure;
    if (draft_folder_) {
        std::filesystem::rename(draft_folder_->path() / kDraftName, destination_, failure);
    }
    if (failure) {
        refuse_output(name_, failure);
    }
}

}  // namespace barehand::cli
