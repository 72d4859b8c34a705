#include "platform/atomic_file.h"

#include <fmt/format.h>

#include <cerrno>

namespace barehand::platform {
namespace {

namespace fs = std::filesystem;

constexpr const char* kDraftName = "draft";

void throw_if(const std::error_code& failure) {
    if (failure) {
        throw std::system_error(failure);
    }
}

/// The path that will be written, after following symbolic links. With kAddNumber, an existing name is kept
/// even if it is a link, so that the numbered file appears beside it.
fs::path destination_of(fs::path name, IfTaken if_taken) {
    // exists() throws for a loop of links, so the loop below ends.
    if (fs::exists(name)) {
        return if_taken == IfTaken::kReplace ? fs::canonical(name) : name;
    }
    while (fs::is_symlink(name)) {
        name = name.parent_path() / fs::read_symlink(name);
    }
    return name;
}

fs::path folder_of(const fs::path& file) { return fs::absolute(file).parent_path(); }

void check_is_writable(const fs::path& file) {
    // A rename would replace even a write-protected file, so this tries to open it first.
    if (!std::ofstream(file, std::ios::app)) {
        throw std::system_error(errno, std::generic_category());
    }
}

/// Renames the draft to its final name. Throws std::system_error, for example if the draft is on another file
/// system.
fs::path rename_into_place(const fs::path& draft, const fs::path& name, IfTaken if_taken) {
    const fs::path wanted = destination_of(name, if_taken);
    fs::path destination = wanted;
    std::optional<fs::perms> permissions;
    if (if_taken == IfTaken::kAddNumber) {
        destination = create_numbered_file(wanted);
    } else if (fs::exists(destination)) {
        check_is_writable(destination);
        permissions = fs::status(destination).permissions();
    }
    std::error_code failure;
    fs::rename(draft, destination, failure);
    if (failure && if_taken == IfTaken::kAddNumber) {
        fs::remove(destination);
    }
    throw_if(failure);
    // The file is in place, so errors from here on are ignored. Its permissions are set only now, so that a
    // draft that is left behind stays private.
    if (permissions) {
        fs::permissions(destination, *permissions, failure);
    }
    std::ignore = sync_to_disk(folder_of(destination));
    return destination == wanted ? name : destination;
}

}  // namespace

void refuse_output(const fs::path& name, const std::error_code& cause) {
    throw FileError(name.string() + ": cannot be written: " + cause.message());
}

AtomicFile::AtomicFile(fs::path path, IfTaken if_taken) : name_(std::move(path)), if_taken_(if_taken) {
    try {
        const bool replaces = if_taken_ == IfTaken::kReplace && fs::exists(name_);
        if (replaces && !fs::is_regular_file(name_)) {
            file_.open(name_, std::ios::binary);
        } else {
            if (replaces) {
                check_is_writable(name_);
            }
            const fs::path draft =
                draft_folder_.emplace(folder_of(destination_of(name_, if_taken_))).path() / kDraftName;
            file_.open(create_numbered_file(draft), std::ios::binary);
        }
    } catch (const std::system_error& failure) {
        refuse_output(name_, failure.code());
    }
    stream();
}

std::ostream& AtomicFile::stream() {
    if (!file_) {
        refuse_output(name_, {errno, std::generic_category()});
    }
    return file_;
}

void AtomicFile::close() {
    stream().flush();
    const bool was_open = file_.is_open();
    if (was_open) {
        file_.close();
    }
    stream();
    if (was_open && draft_folder_) {
        if (const std::error_code failure = sync_to_disk(draft_folder_->path() / kDraftName)) {
            refuse_output(name_, failure);
        }
    }
}

fs::path AtomicFile::finish() {
    close();
    if (!draft_folder_) {
        return name_;
    }
    try {
        return rename_into_place(draft_folder_->path() / kDraftName, name_, if_taken_);
    } catch (const std::system_error& failure) {
        refuse_output(name_, failure.code());
    }
}

fs::path real_folder_of(const fs::path& name) {
    try {
        return folder_of(destination_of(name, IfTaken::kReplace));
    } catch (const std::system_error& failure) {
        refuse_output(name, failure.code());
    }
}

fs::path move_file(const fs::path& file, const fs::path& name, IfTaken if_taken) {
    try {
        throw_if(sync_to_disk(file));
        return rename_into_place(file, name, if_taken);
    } catch (const std::system_error&) {
        // The file is most likely on another file system, so it is copied. Any other cause makes the copy
        // fail too, with a proper message.
    }
    AtomicFile output(name, if_taken);
    std::ifstream source(file, std::ios::binary);
    std::string block(std::size_t{1} << 16U, '\0');
    while (source.read(block.data(), std::ssize(block)).gcount() > 0) {
        output.stream().write(block.data(), source.gcount());
    }
    if (!source.eof()) {
        throw FileError(
            fmt::format("{}: cannot be read: {}", file.string(), std::generic_category().message(errno)));
    }
    source.close();
    fs::path given = output.finish();
    fs::remove(file);
    return given;
}

}  // namespace barehand::platform
