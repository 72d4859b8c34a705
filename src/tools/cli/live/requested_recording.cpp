#include "tools/cli/live/requested_recording.h"

#include "platform/system.h"

namespace barehand::cli {

void RequestedRecording::renew() {
    if (draft().has_begun()) {
        follower_.keep_to_this_app();
    }
    const link::ListedApp* app = follower_.poll();
    if (app == nullptr) {
        return;
    }
    if (channels_.empty() || channels_.back().channel.folder() != app->channel.folder()) {
        std::list<LockedChannel> next;
        refuse_if_busy(next.emplace_back(app->channel).lock);
        channels_.splice(channels_.end(), next);
    }
    app->channel.renew(link::Channel::Request::kRecord);
}

void RequestedRecording::withdraw() const {
    for (const LockedChannel& locked : channels_) {
        locked.channel.withdraw(link::Channel::Request::kRecord);
    }
}

DraftRecording RequestedRecording::draft() const {
    std::vector<std::filesystem::path> files;
    for (const LockedChannel& locked : channels_) {
        files.push_back(locked.channel.recording_file());
    }
    return DraftRecording(std::move(files));
}

void recover_requested_recordings(const RecordingName& name) {
    std::vector<link::Channel> channels = link::list_channels();
    if (const std::filesystem::path state_dir = platform::user_state_dir(); !state_dir.empty()) {
        // All apps once shared this folder, whose draft and request had the names that a channel's have.
        channels.emplace_back(state_dir / "live");
    }
    for (const link::Channel& channel : channels) {
        if (const DraftRecording draft({channel.recording_file()}); draft.has_begun()) {
            const platform::FileLock lock(channel.folder(), platform::FileLock::IfBusy::kGiveUp);
            if (!lock.is_busy()) {
                channel.withdraw(link::Channel::Request::kRecord);
                draft.recover(name);
            }
        }
    }
}

}  // namespace barehand::cli
