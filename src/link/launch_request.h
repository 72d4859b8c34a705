#pragma once

#include <filesystem>
#include <string>

namespace barehand::link {

/// What a command asks of an app that it starts, before that app has a channel. It travels in one environment
/// variable, so it passes through launchers and into containers, and leaves nothing to clean up.
struct LaunchRequest {
    std::string id;       // the app repeats this in its status, which is how the command finds its channel
    std::string program;  // in a replay, the recorded executable, whose settings then apply
    bool reports_every_step = false;
    std::filesystem::path record_to;
};

inline constexpr const char* kLinkVariable = "BAREHAND_LINK";

/// Gives the request a new id, and hands it to any app that starts in or from this process. Returns the id.
std::string hand_to_apps(LaunchRequest request);
/// The request that this process was started with; empty without one. From another version of the link, only
/// the id is read.
LaunchRequest inherited_launch_request();

/// Where to record the app from its start, by the request or else BAREHAND_RECORD. Empty if neither says.
std::filesystem::path recording_target(const LaunchRequest& request);

}  // namespace barehand::link
