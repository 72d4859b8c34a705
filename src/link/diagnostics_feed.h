#pragma once

#include <atomic>
#include <functional>
#include <mutex>

#include "core/pipeline/pipeline.h"

namespace barehand::link {

/// Carries each step's diagnostics from the app's thread to whatever shows them. Measuring them takes time,
/// so a step does that only while there is a Subscription.
class DiagnosticsFeed {
public:
    struct Snapshot {
        std::uint64_t sequence = 0;  // counts the published steps
        Diagnostics diagnostics;
        std::shared_ptr<const PipelineParams> params;  // that the step ran with
    };

    /// Keeps the diagnostics coming for as long as it lives.
    class Subscription {
    public:
        explicit Subscription(DiagnosticsFeed& feed);
        Subscription(const Subscription&) = delete;
        Subscription& operator=(const Subscription&) = delete;
        ~Subscription() { --feed_.subscriptions_; }

        /// The newest step since the last call, or since subscribing. Any steps before it are skipped.
        std::optional<Snapshot> take_newest();

    private:
        DiagnosticsFeed& feed_;
        std::uint64_t taken_sequence_ = 0;
    };

    /// For a reader that must see every step. It is called within the step, from now until the feed's end.
    void on_every_step(std::function<void(const Snapshot&)> reader);

    // For the app's threads.
    [[nodiscard]] bool is_wanted() const { return subscriptions_.load(std::memory_order_relaxed) > 0; }
    /// Call after each step before which is_wanted() was true.
    void publish(const Pipeline& pipeline);
    void count_haptic_pulse(Side side) { haptic_pulses_[side].fetch_add(1, std::memory_order_relaxed); }

private:
    std::atomic<int> subscriptions_ = 0;
    PerHand<std::atomic<unsigned>> haptic_pulses_{};

    std::mutex mutex_;  // guards what follows
    Snapshot newest_;
    std::vector<std::function<void(const Snapshot&)>> step_readers_;
};

}  // namespace barehand::link
