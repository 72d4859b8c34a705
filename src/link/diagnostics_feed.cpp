#include "link/diagnostics_feed.h"

#include <utility>

namespace barehand::link {

DiagnosticsFeed::Subscription::Subscription(DiagnosticsFeed& feed) : feed_(feed) {
    const std::lock_guard lock(feed_.mutex_);
    taken_sequence_ = feed_.newest_.sequence;
    ++feed_.subscriptions_;
}

std::optional<DiagnosticsFeed::Snapshot> DiagnosticsFeed::Subscription::take_newest() {
    const std::lock_guard lock(feed_.mutex_);
    if (std::exchange(taken_sequence_, feed_.newest_.sequence) == feed_.newest_.sequence) {
        return std::nullopt;
    }
    return feed_.newest_;
}

void DiagnosticsFeed::on_every_step(std::function<void(const Snapshot&)> reader) {
    const std::lock_guard lock(mutex_);
    step_readers_.push_back(std::move(reader));
    ++subscriptions_;
}

void DiagnosticsFeed::publish(const Pipeline& pipeline) {
    const std::lock_guard lock(mutex_);
    ++newest_.sequence;
    newest_.params = pipeline.params();
    pipeline.diagnose(newest_.diagnostics);
    for (const Side side : kSides) {
        newest_.diagnostics.hands[side].haptic_pulses = haptic_pulses_[side].load(std::memory_order_relaxed);
    }
    for (const auto& reader : step_readers_) {
        reader(newest_);
    }
}

}  // namespace barehand::link
