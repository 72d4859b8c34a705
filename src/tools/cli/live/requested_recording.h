#pragma once

#include <list>

#include "tools/cli/live/app_follower.h"
#include "tools/cli/live/draft_recording.h"

namespace barehand::cli {

/// A recording that this command asks of an app that is already running. The layer writes it in its channel,
/// so an app that makes several instances leaves a draft in each.
class RequestedRecording {
public:
    explicit RequestedRecording(const std::optional<AppName>& app_name)
        : follower_({.name = app_name, .needs_free_recorder = true}) {}

    /// Keeps the request in force; call it often. Throws Failure as AppFollower does, and if another command
    /// is recording the app.
    void renew();
    void withdraw() const;

    /// No other command touches these files while this lives.
    [[nodiscard]] DraftRecording draft() const;

private:
    struct LockedChannel {
        explicit LockedChannel(const link::Channel& app_channel)
            : channel(app_channel), lock(channel.folder(), platform::FileLock::IfBusy::kGiveUp) {}

        link::Channel channel;
        platform::FileLock lock;
    };

    AppFollower follower_;
    std::list<LockedChannel> channels_;
};

/// Recovers each requested recording whose command has died. Throws Failure.
void recover_requested_recordings(const RecordingName& name);

}  // namespace barehand::cli
