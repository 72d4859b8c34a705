#pragma once

#include <atomic>
#include <condition_variable>
#include <thread>

#include "monitor/channel.h"
#include "monitor/debug_log.h"
#include "monitor/player.h"
#include "monitor/presentation.h"
#include "monitor/recorder.h"
#include "pipeline/pipeline.h"

namespace barehand::monitor {

/// Lets the command record, play and watch one app's hands. While nobody does, a step costs a few flags.
class Monitor {
public:
    /// Reads BAREHAND_RECORD and BAREHAND_PLAY, and starts the thread that does the writing.
    Monitor(std::string app_name, const std::string& engine_name, bool runtime_states_origin);
    ~Monitor();
    Monitor(const Monitor&) = delete;
    Monitor& operator=(const Monitor&) = delete;

    static bool is_asked_to_play();
    [[nodiscard]] bool is_playing() const { return player_.has_value(); }
    /// Null unless a recording is under way.
    [[nodiscard]] Recorder* recorder() {
        return is_recording_.load(std::memory_order_relaxed) ? &recorder_ : nullptr;
    }

    /// As Player::next.
    bool play(RawFrame& raw);
    [[nodiscard]] bool wants_diagnostics() const {
        return is_watched_.load(std::memory_order_relaxed) || every_report_.is_open() || logs_changes_;
    }
    /// Call after each step, with what wants_diagnostics() said before it.
    void observe(const Pipeline& pipeline, bool is_diagnosed);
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
    void take_diagnostics(const Pipeline& pipeline);

    const std::string app_name_;
    trace::Header header_;
    Channel channel_;
    Recorder recorder_;
    bool records_throughout_ = false;
    bool logs_changes_;
    std::atomic<bool> is_recording_ = false;
    std::atomic<bool> is_watched_ = false;
    PerHand<std::atomic<unsigned>> haptic_pulses_{};

    std::mutex mutex_;  // guards what follows
    std::optional<Player> player_;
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
