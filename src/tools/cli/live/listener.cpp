#include "tools/cli/live/listener.h"

#include <thread>
#include <utility>

namespace barehand::cli {

std::optional<link::Report> Listener::poll() {
    using namespace std::chrono_literals;
    std::this_thread::sleep_for(10ms);
    const link::ListedApp* app = follower_.poll();
    if (app == nullptr) {
        return std::nullopt;
    }
    std::optional<link::Report> report = app->channel.latest_report();
    const bool is_new_channel =
        std::exchange(channel_folder_, app->channel.folder()) != app->channel.folder();
    if (is_new_channel || Clock::now() - renewed_at_ > 1s) {
        app->channel.renew(link::Channel::Request::kWatch);
        renewed_at_ = Clock::now();
    }
    // What was in the file before the first request is an old report, made for another command.
    if (!report || std::exchange(last_time_, report->diagnostics.time) == report->diagnostics.time ||
        is_new_channel) {
        return std::nullopt;
    }
    heard_at_ = Clock::now();
    return report;
}

bool Listener::is_silent() const { return !heard_at_ || Clock::now() - *heard_at_ > std::chrono::seconds(1); }

}  // namespace barehand::cli
