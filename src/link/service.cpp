#include "link/service.h"

#include <utility>

#include "platform/log.h"

namespace barehand::link {

Service::Service(Status status, LaunchRequest launch)
    : launch_(std::move(launch)), status_(std::move(status)) {
    if (launch_.reports_every_step && status_.channel() != nullptr) {
        step_reports_.emplace(status_.channel()->steps_file());
        diagnostics_.on_every_step([this](const auto& step) { step_reports_->add(step); });
    }
    if (platform::is_logged(platform::LogLevel::kDebug)) {
        diagnostics_.on_every_step([this](const auto& step) { debug_log_.add(step.diagnostics); });
    }
}

Service::~Service() {
    {
        const std::lock_guard lock(mutex_);
        is_stopping_ = true;
    }
    wake_.notify_all();
    if (thread_.joinable()) {
        thread_.join();
    }
}

void Service::start(bool has_data_source) {
    if (!status_.channel_failure().empty()) {
        platform::log(platform::LogLevel::kWarning,
                      "watch, record and doctor will not find this app: " + status_.channel_failure());
    }
    recording_.describe_app(status_.current().identity, has_data_source);
    if (const std::filesystem::path file = recording_target(launch_); !file.empty()) {
        recording_.record_from_start(file);
        status_.update([](Status& status) { status.is_recorded_from_start = true; });
    }
    thread_ = std::thread([this] {
        try {
            run();
        } catch (const std::exception& failure) {
            platform::log(platform::LogLevel::kError, failure.what());
            platform::log(platform::LogLevel::kError,
                          "recording and watching have stopped until the app restarts");
        }
        watch_.reset();
        heard_.reset();
    });
}

void Service::set_focus(bool has_focus) {
    {
        const std::lock_guard lock(mutex_);
        new_focus_ = has_focus;
    }
    wake_.notify_all();
}

void Service::publish_focus() {
    std::unique_lock lock(mutex_);
    const std::optional<bool> has_focus = std::exchange(new_focus_, std::nullopt);
    lock.unlock();
    if (has_focus) {
        status_.update([focus = *has_focus](Status& status) { status.has_focus = focus; });
    }
}

void Service::flush() {
    presentations_.publish_changes(status_);
    status_.repair();
    debug_log_.flush();
}

void Service::run() {
    constexpr std::chrono::milliseconds kBusyInterval(15);
    constexpr std::chrono::milliseconds kIdleInterval(250);
    const auto stopped_while_waiting = [&] {
        std::unique_lock lock(mutex_);
        const bool is_busy = watch_ || heard_ || recorder() != nullptr;
        wake_.wait_for(lock, is_busy ? kBusyInterval : kIdleInterval,
                       [&] { return is_stopping_ || new_focus_; });
        return is_stopping_;
    };
    while (!stopped_while_waiting()) {
        publish_focus();
        recording_.poll(status_.channel());
        flush();
        play_sounds();
        answer_watch_request();
    }
    recording_.stop();
    flush();
}

void Service::answer_watch_request() {
    const Channel* channel = status_.channel();
    if (channel == nullptr || !channel->is_requested(Channel::Request::kWatch)) {
        watch_.reset();
    } else if (!watch_) {
        watch_.emplace(diagnostics_);
    } else if (std::optional<DiagnosticsFeed::Snapshot> step = watch_->take_newest()) {
        Status status = status_.current();
        channel->post({std::move(status.identity.app), legend_of(*step->params), std::move(step->diagnostics),
                       presentations_.current(), std::move(status.settings_errors), heard_.has_value()});
    }
}

void Service::play_sounds() {
    const Channel* channel = status_.channel();
    if (channel == nullptr || !wants_sounds_ || has_failed_to_sound_) {
        heard_.reset();
    } else if (!heard_) {
        heard_.emplace(diagnostics_);
        sounds_ = std::make_unique<Sounds>(channel->folder());
    } else if (const std::optional<DiagnosticsFeed::Snapshot> step = heard_->take_newest()) {
        try {
            sounds_->update(step->diagnostics);
        } catch (const std::system_error& failure) {
            platform::log(platform::LogLevel::kWarning, std::string("no sound: ") + failure.what());
            has_failed_to_sound_ = true;
        }
    }
}

}  // namespace barehand::link
