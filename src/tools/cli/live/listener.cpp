#include "tools/cli/live/listener.h"

#include <thread>
#include <utility>

namespace barehand::cli {

std::optional<monitor::Report> Listener::poll() {
    using namespace std::chrono_literals;
    // Until the first request, whatever is in the file is from an earlier app.
    const bool is_first = !renewed_at_;
    std::this_thread::sleep_for(is_first ? 0ms : 10ms);
    std::optional<monitor::Report> report = channel_.latest();
    if (is_first || Clock::now() - *renewed_at_ > 1s) {
        channel_.renew(monitor::Channel::Request::kWatch);
        renewed_at_ = Clock::now();
    }
    if (!report || std::exchange(last_time_, report->diagnostics.time) == report->diagnostics.time ||
        is_first) {
        return std::nullopt;
    }
    heard_at_ = Clock::now();
    return report;
}

bool Listener::is_silent() const { return !heard_at_ || Clock::now() - *heard_at_ > std::chrono::seconds(1); }

}  // namespace barehand::cli
