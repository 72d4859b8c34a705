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

    /// Null if none could be made; channel_failure() then says why.
    [[nodiscard]] const Channel* channel() const { return channel_ ? &*channel_ : nullptr; }
    [[nodiscard]] const std::string& channel_failure() const { return channel_failure_; }

    [[nodiscard]] Status current() const;
    /// Writes the file before it returns, so the change survives a crash. Not for a steady frame.
    void update(const std::function<void(Status&)>& change);
    /// Writes the file again if the last attempt failed, as it does on Windows while a command reads it.
    void retry_failed_write();

private:
    std::optional<Channel> channel_;
    std::optional<platform::FileLock> lock_;
    std::string channel_failure_;

    mutable std::mutex mutex_;  // guards what follows
    Status status_;
    bool is_written_ = false;
};

}  // namespace barehand::link
