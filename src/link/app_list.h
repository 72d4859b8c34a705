#pragma once

#include <vector>

#include "link/channel.h"

// Finds the user's channels, and removes old ones.
namespace barehand::link {

/// A channel, as it was when it was listed.
struct ListedApp {
    Channel channel;
    Status status;
    bool is_running = false;
};

/// Every channel, whether or not it has a status. This includes those of sandboxed apps that have a state
/// folder of their own.
std::vector<Channel> list_channels();
/// These two list the oldest first.
std::vector<ListedApp> list_apps();
std::vector<ListedApp> list_running_apps();

/// How many closed channels of each kind are kept: of apps that were not opted in, of instances that had no
/// session, and of the rest. So neither of the first two kinds can displace the game that was played.
inline constexpr std::size_t kClosedChannelsKept = 4;

/// Removes the older closed channels in this process's state folder, except any that holds a recording.
void remove_old_channels();

}  // namespace barehand::link
