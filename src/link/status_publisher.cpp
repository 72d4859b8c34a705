#include "link/status_publisher.h"

#include "link/app_list.h"

namespace barehand::link {

StatusPublisher::StatusPublisher(Status status) : status_(std::move(status)) {
    try {
        remove_old_channels();
        Channel channel = Channel::create();
        if (lock_.emplace(channel.lock_file(), platform::FileLock::IfBusy::kWait).failure()) {
            throw std::system_error(lock_->failure(), "cannot lock " + channel.lock_file().string());
        }
        channel_ = std::move(channel);
    } catch (const std::runtime_error& failure) {
        channel_failure_ = failure.what();
    }
    retry_failed_write();
}

Status StatusPublisher::current() const {
    const std::lock_guard lock(mutex_);
    return status_;
}

void StatusPublisher::update(const std::function<void(Status&)>& change) {
    const std::lock_guard lock(mutex_);
    change(status_);
    is_written_ = channel_ && channel_->write_status(status_);
}

void StatusPublisher::retry_failed_write() {
    const std::lock_guard lock(mutex_);
    is_written_ = is_written_ || (channel_ && channel_->write_status(status_));
}

}  // namespace barehand::link
