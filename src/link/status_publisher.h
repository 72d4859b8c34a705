#pragma once

#include <functional>
#include <mutex>

#include "link/channel.h"
#include "platform/files.h"

namespace barehand::link {

/// Keeps a channel open for as long as it lives, and the status in it current. If the state folder cannot be
/// written there is no channel, and the status is only kept in memory. Any thread may call it.
class StatusPublisher {
public:
    explicit StatusPublisher(Status status);

    /// Null if none could be made.
    [[nodiscard]] const Channel* channel() const { return channel_ ? &*channel_ : nullptr; }
    /// Why the first status could not be published, or empty.
    [[nodiscard]] const std::string& channel_failure() const { return channel_failure_; }

    [[nodiscard]] Status current() const;
    /// Writes the file before it returns, so the change survives a crash. Not for a steady frame.
    void update(const std::function<void(Status&)>& change);
    /// Publishes the status again if its file is not as it should be. A write fails on a full disk, and on
    /// Windows while a command reads the file. Users also delete the state folder while an app runs.
    void repair();

private:
    void take_lock(const Channel& channel);
    void write();

    std::optional<Channel> channel_;
    std::string channel_failure_;

    mutable std::mutex mutex_;  // guards what follows
    Status status_;
    std::optional<platform::FileLock> lock_;
    std::optional<std::uintmax_t> written_bytes_;  // none if the last write failed
};

}  // namespace barehand::link
