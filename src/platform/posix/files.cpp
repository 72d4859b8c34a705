#include "platform/files.h"

#include <fcntl.h>
#include <pthread.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <limits>

namespace barehand::platform {
namespace {

/// One byte far beyond the end, because on a Windows share a lock forbids writing to what it covers.
struct flock lock_range(short type) {
    struct flock range{};
    range.l_type = type;
    range.l_start = std::numeric_limits<off_t>::max() - 1;
    range.l_len = 1;
    return range;
}

int lock_file(int file, int command, short type) {
    struct flock range = lock_range(type);
    return fcntl(file, command, &range);
}

/// The descriptors of the locks that are held, or 0 for a free slot. A forked child shares them, and would
/// keep them locked after its parent has died.
constinit std::array<std::atomic<int>, 32> lock_descriptors{};

void drop_locks_in_child() {
    // Replaced, not closed, so that each FileLock still owns its number.
    const int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    for (const std::atomic<int>& descriptor : lock_descriptors) {
        if (descriptor > 0) {
            dup3(nothing, descriptor, O_CLOEXEC);
        }
    }
    close(nothing);
}

void replace_lock_descriptor(int from, int to) {
    [[maybe_unused]] static const int registered = pthread_atfork(nullptr, nullptr, drop_locks_in_child);
    for (std::atomic<int>& descriptor : lock_descriptors) {
        if (int expected = from; descriptor.compare_exchange_strong(expected, to)) {
            return;
        }
    }
}

}  // namespace

std::error_code sync_to_disk(const std::filesystem::path& path) {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return {errno, std::generic_category()};
    }
    // EINVAL is from a file system that has no such thing.
    const int failure = fsync(file) == 0 || errno == EINVAL ? 0 : errno;
    close(file);
    return {failure, std::generic_category()};
}

FileLock::FileLock(const std::filesystem::path& path, IfBusy if_busy) {
    const bool waits = if_busy == IfBusy::kWait;
    const bool is_folder = std::filesystem::is_directory(path, failure_);
    file_ = open(path.c_str(), (is_folder ? O_RDONLY : O_WRONLY) | O_CLOEXEC);
    const auto lock = [&] {
        return is_folder ? flock(file_, LOCK_EX | (waits ? 0 : LOCK_NB))
                         : lock_file(file_, waits ? F_OFD_SETLKW : F_OFD_SETLK, F_WRLCK);
    };
    failure_.assign(file_ >= 0 && lock() == 0 ? 0 : errno, std::generic_category());
    if (file_ >= 0) {
        replace_lock_descriptor(0, file_);
    }
}

FileLock::~FileLock() {
    if (file_ >= 0) {
        replace_lock_descriptor(file_, 0);
        // Closing is not enough while a child that is about to exec still shares the descriptor.
        lock_file(file_, F_OFD_SETLK, F_UNLCK);
        close(file_);
    }
}

bool is_locked(const std::filesystem::path& file) {
    const int opened = open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (opened < 0) {
        return false;
    }
    struct flock range = lock_range(F_RDLCK);
    const bool has_holder = fcntl(opened, F_OFD_GETLK, &range) == 0 && range.l_type != F_UNLCK;
    close(opened);
    return has_holder;
}

TemporaryFolder::TemporaryFolder(const std::filesystem::path& parent) {
    std::string name = (parent / "barehand-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) {
        throw std::system_error(errno, std::generic_category(), "cannot write in " + parent.string());
    }
    path_ = name;
}

}  // namespace barehand::platform
