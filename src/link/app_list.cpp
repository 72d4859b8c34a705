#include "link/app_list.h"

#include <algorithm>
#include <map>

#include "platform/system.h"

namespace barehand::link {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> entries_of(const fs::path& folder) {
    std::vector<fs::path> paths;
    std::error_code failure;
    for (fs::directory_iterator entry(folder, failure), end; !failure && entry != end;
         entry.increment(failure)) {
        paths.push_back(entry->path());
    }
    return paths;
}

std::vector<Channel> channels_in(const fs::path& state_dir) {
    std::vector<Channel> channels;
    if (!state_dir.empty()) {
        for (const fs::path& folder : entries_of(channels_dir(state_dir))) {
            channels.emplace_back(folder);
        }
    }
    return channels;
}

std::vector<ListedApp> apps_of(const std::vector<Channel>& channels) {
    std::vector<ListedApp> apps;
    for (const Channel& channel : channels) {
        // The layer locks before it writes a status, so in this order a starting app never seems closed.
        if (std::optional<Status> status = channel.read_status()) {
            apps.push_back({channel, std::move(*status), channel.is_open()});
        }
    }
    std::ranges::sort(apps, {}, [](const ListedApp& app) { return app.status.identity.started_unix_ns; });
    return apps;
}

void remove_unless_it_holds_a_recording(const Channel& channel) {
    if (std::ranges::none_of(entries_of(channel.folder()), [&](const fs::path& file) {
            return file.extension() == channel.recording_file().extension();
        })) {
        std::error_code ignored;
        fs::remove_all(channel.folder(), ignored);
    }
}

/// True for what an app leaves if it crashes, or the disk fills, before it has written a status.
bool is_abandoned(const Channel& channel) {
    // A younger folder may belong to an app that is about to take its lock.
    constexpr std::chrono::minutes kGracePeriod(1);
    std::error_code failure;
    const auto changed_at = fs::last_write_time(channel.folder(), failure);
    return !failure && std::chrono::abs(fs::file_time_type::clock::now() - changed_at) > kGracePeriod &&
           !channel.is_open() && !channel.read_status();
}

}  // namespace

std::vector<Channel> list_channels() {
    std::vector<Channel> channels = channels_in(platform::user_state_dir());
    for (const fs::path& state_dir : platform::sandboxed_state_dirs()) {
        if (std::error_code absent; !fs::equivalent(state_dir, platform::user_state_dir(), absent)) {
            std::ranges::move(channels_in(state_dir), std::back_inserter(channels));
        }
    }
    return channels;
}

std::vector<ListedApp> list_apps() { return apps_of(list_channels()); }

std::vector<ListedApp> list_running_apps() {
    std::vector<Channel> channels = list_channels();
    std::erase_if(channels, [](const Channel& channel) { return !channel.is_open(); });
    return apps_of(channels);
}

void remove_old_channels() {
    const std::vector<Channel> channels = channels_in(platform::user_state_dir());
    std::vector<ListedApp> newest_first = apps_of(channels);
    std::ranges::reverse(newest_first);
    std::map<std::pair<bool, bool>, std::size_t> count_by_kind;
    for (const ListedApp& app : newest_first) {
        if (!app.is_running &&
            ++count_by_kind[{app.status.was_opted_in(), app.status.had_session()}] > kClosedChannelsKept) {
            remove_unless_it_holds_a_recording(app.channel);
        }
    }
    for (const Channel& channel : channels) {
        if (is_abandoned(channel)) {
            remove_unless_it_holds_a_recording(channel);
        }
    }
}

}  // namespace barehand::link
