#include "link/monitor.h"

#include <utility>

#include "platform/log.h"
#include "platform/system.h"

namespace barehand::monitor {

Monitor::Monitor(std::string app_name, const std::string& engine_name, bool runtime_states_origin)
    : app_name_(std::move(app_name)), logs_changes_(platform::is_logged(platform::LogLevel::kDebug)) {
    header_.notes = {{"app", app_name_},
                     {"program", platform::program_name()},
                     {"recorded_by", "Barehand " BAREHAND_VERSION}};
    if (!engine_name.empty()) {
        header_.notes["engine"] = engine_name;
    }
    if (const auto config = platform::variable("BAREHAND_CONFIG")) {
        header_.notes["config"] = std::filesystem::path(*config).filename().string();
    }
    if (!runtime_states_origin) {
        // Only so does a replay choose between hand and controller as the live run did.
        header_.runtime_habits.emplace_back(trace::kWithoutDataSource);
    }
    if (const auto file = platform::variable("BAREHAND_RECORD")) {
        recorder_.start(std::filesystem::absolute(*file), header_);
        is_recording_ = records_throughout_ = true;
    }
    if (const auto file = platform::variable(kReportsVariable)) {
        every_report_.open(std::filesystem::path(*file), std::ios::binary);
    }
    thread_ = std::thread([this] {
        try {
            work();
        } catch (const std::exception& failure) {
            platform::log(platform::LogLevel::kError, failure.what());
            platform::log(platform::LogLevel::kError,
                          "recording and watching have stopped until the app restarts");
        }
        is_recording_ = is_watched_ = false;
    });
}

Monitor::~Monitor() {
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
    }
    wake_.notify_all();
    thread_.join();
    if (every_report_.is_open()) {
        every_report_ << kEndOfReports;
    }
}

void Monitor::present(Side side, const Presentation& presentation) {
    const std::lock_guard lock(mutex_);
    presentations_[side] = presentation;
    if (presentation.profile != nullptr) {
        to_log_[side] = presentation;
    }
}

void Monitor::log_presentations() {
    std::unique_lock lock(mutex_);
    const PerHand<Presentation> latest = to_log_;
    const PerHand<Presentation> before = std::exchange(logged_, latest);
    lock.unlock();
    for (const Side side : kSides) {
        if (latest[side] != before[side]) {
            log_presentation(latest[side], side);
        }
    }
}

void Monitor::show_settings_errors(const std::vector<std::string>& errors) {
    const std::lock_guard lock(mutex_);
    settings_errors_ = errors;
}

void Monitor::log_changes() {
    std::unique_lock lock(mutex_);
    const std::vector<std::string> lines = debug_log_.take_lines();
    lock.unlock();
    for (const std::string& line : lines) {
        platform::log(platform::LogLevel::kDebug, line);
    }
}

void Monitor::take_diagnostics(const Pipeline& pipeline) {
    const std::lock_guard lock(mutex_);
    pipeline.diagnose(diagnostics_);
    for (const Side side : kSides) {
        diagnostics_.hands[side].haptic_pulses = haptic_pulses_[side].load(std::memory_order_relaxed);
    }
    has_news_ = true;
    if (logs_changes_) {
        debug_log_.follow(diagnostics_);
    }
    const bool has_new_legend = std::exchange(params_, pipeline.params()) != pipeline.params();
    if (every_report_.is_open()) {
        write(every_report_,
              {app_name_, has_new_legend ? std::optional(legend_of(*params_)) : std::nullopt, diagnostics_});
    }
}

void Monitor::work() {
    constexpr std::chrono::milliseconds kBusyInterval(15);
    constexpr std::chrono::milliseconds kIdleInterval(250);
    const auto stopped_while_waiting = [&] {
        std::unique_lock lock(mutex_);
        return wake_.wait_for(lock, is_watched_ || is_recording_ ? kBusyInterval : kIdleInterval,
                              [&] { return stopping_; });
    };
    while (!stopped_while_waiting()) {
        heed_requests();
        log_presentations();
        log_changes();
        if (is_recording_) {
            recorder_.flush();
        }
        if (is_watched_) {
            post_report();
        }
    }
    log_presentations();
    log_changes();
    recorder_.stop();
}

void Monitor::heed_requests() {
    is_watched_ = channel_.is_requested(Channel::Request::kWatch);
    const bool should_record = records_throughout_ || channel_.is_requested(Channel::Request::kRecord);
    if (should_record && !is_recording_) {
        recorder_.start(channel_.recording(), header_);
    } else if (!should_record && is_recording_) {
        recorder_.stop();
    }
    is_recording_ = should_record;
}

void Monitor::post_report() {
    std::unique_lock lock(mutex_);
    if (std::exchange(has_news_, false)) {
        Report report{app_name_, std::nullopt, diagnostics_, {}, settings_errors_};
        const std::shared_ptr<const PipelineParams> params = params_;
        const PerHand<Presentation> presentations = presentations_;
        lock.unlock();
        for (const Side side : kSides) {
            if (const Profile* profile = presentations[side].profile) {
                report.reach[side] = {std::string(profile->name),
                                      unreached_gestures(presentations[side], side)};
            }
        }
        report.legend = legend_of(*params);
        channel_.post(report);
    }
}

}  // namespace barehand::monitor
