#pragma once

#include <atomic>
#include <condition_variable>
#include <thread>

#include "core/pipeline/pipeline.h"
#include "link/channel.h"
#include "link/debug_log.h"
#include "link/presentation.h"
#include "trace/recording/recorder.h"

namespace barehand::monitor {

/// Lets the command record and watch one app's hands. While nobody does, a step costs a few flags.
class Monitor {
public:
    /// Reads BAREHAND_RECORD, and starts the thread that does the writing.
    Monitor(std::string app_name, const std::string& engine_name, bool runtime_states_origin);
    ~Monitor();
    Monitor(const Monitor&) = delete;
    Monitor& operator=(const Monitor&) = delete;

    /// Null unless a recording is under way.
    [[nodiscard]] recording::Recorder* recorder() {
        return is_recording_.load(std::memory_order_relaxed) ? &recorder_ : nullptr;
    }

    [[nodiscard]] bool wants_diagnostics() const {
        return is_watched_.load(std::memory_order_relaxed) || every_report_.is_open() || logs_changes_;
    }
    /// Call after each step before which wants_diagnostics() was true.
    void take_diagnostics(const Pipeline& pipeline);
    /// Call when it changes. The log gets it from the monitor's thread, or from log_presentations().
    void present(Side side, const Presentation& presentation);
    void log_presentations();
    /// For the reports from now on.
    void show_settings_errors(const std::vector<std::string>& errors);
    void count_haptic_pulse(Side side) { haptic_pulses_[side].fetch_add(1, std::memory_order_relaxed); }

private:
    void work();
    void heed_requests();
    void post_report();
    void log_changes();

    const std::string app_name_;
    trace::Header header_;
    Channel channel_;
    recording::Recorder recorder_;
    bool records_throughout_ = false;
    bool logs_changes_;
    std::atomic<bool> is_recording_ = false;
    std::atomic<bool> is_watched_ = false;
    PerHand<std::atomic<unsigned>> haptic_pulses_{};

    std::mutex mutex_;  // guards what follows
    std::ofstream every_report_;
    Diagnostics diagnostics_;
    DebugLog debug_log_;
    std::vector<std::string> settings_errors_;
    std::shared_ptr<const PipelineParams> params_;  // that they were made with
    PerHand<Presentation> presentations_;
    PerHand<Presentation> to_log_;  // the latest that had a profile
    PerHand<Presentation> logged_;
    bool has_news_ = false;
    bool stopping_ = false;

    std::condition_variable wake_;
    std::thread thread_;
};

}  // namespace barehand::monitor
