#include "link/status_publisher.h"

#include "link/app_list.h"

namespace barehand::link {

StatusPublisher::StatusPublisher(Status status) : status_(std::move(status)) {
    try {
        remove_old_channels();
        Channel channel = Channel::create();
        take_lock(channel);
        channel_ = std::move(channel);
    } catch (const std::runtime_error& failure) {
        channel_failure_ = failure.what();
    }
    write();
    if (channel_ && !written_bytes_) {
        channel_failure_ = "cannot write " + channel_->status_file().string();
    }
}

void StatusPublisher::take_lock(const Channel& channel) {
    if (lock_.emplace(channel.lock_file(), platform::FileLock::IfBusy::kWait).failure()) {
        throw std::system_error(lock_->failure(), "cannot lock " + channel.lock_file().string());
    }
}

void StatusPublisher::write() {
    written_bytes_ = channel_ && channel_->write_status(status_) ? channel_->status_bytes() : std::nullopt;
}

Status StatusPublisher::current() const {
    const std::lock_guard lock(mutex_);
    return status_;
}

void StatusPublisher::update(const std::function<void(Status&)>& change) {
    const std::lock_guard lock(mutex_);
    change(status_);
    write();
}

void StatusPublisher::repair() {
    const std::lock_guard lock(mutex_);
    if (!channel_ || (written_bytes_ && written_bytes_ == channel_->status_bytes())) {
        return;
    }
    try {
        if (!channel_->is_open()) {
            channel_->create_files();
            take_lock(*channel_);
        }
        write();
    } catch (const std::runtime_error&) {
        written_bytes_.reset();  // so the next call tries again
    }
}

}  // namespace barehand::link
