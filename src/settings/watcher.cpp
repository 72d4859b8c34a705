#include "settings/watcher.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "platform/log.h"

namespace barehand::settings {

using platform::log;
using platform::LogLevel;

Watcher::Watcher(std::vector<Origin> origins) : origins_(std::move(origins)) { reload(); }

Watcher::~Watcher() {
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
    }
    wake_.notify_all();
    if (thread_.joinable()) {
        thread_.join();
    }
}

void Watcher::start() {
    thread_ = std::thread([this] {
        try {
            watch();
        } catch (const std::exception& failure) {
            log(LogLevel::kError, failure.what());
            log(LogLevel::kError, "edits to the configuration will not take effect until the app restarts");
        }
    });
}

std::shared_ptr<const Settings> Watcher::current() const {
    const std::lock_guard lock(mutex_);
    return current_;
}

void Watcher::reload() {
    Loaded loaded = load(origins_);
    loaded_files_ = std::move(loaded.watched);
    for (const std::string& warning : loaded.findings.warnings) {
        log(LogLevel::kWarning, warning);
    }
    const std::vector<std::string>& errors = loaded.findings.errors;
    const bool newly_broken =
        generation() > 0 && std::any_of(errors.begin(), errors.end(), [&](const std::string& error) {
            return std::find(tolerated_errors_.begin(), tolerated_errors_.end(), error) ==
                   tolerated_errors_.end();
        });
    for (const std::string& error : errors) {
        log(LogLevel::kError,
            error + (newly_broken ? "; keeping the last good settings" : "; going on without this file"));
    }
    if (newly_broken) {
        return;
    }
    tolerated_errors_ = errors;
    {
        const std::lock_guard lock(mutex_);
        current_ = std::move(loaded.settings);
        generation_.fetch_add(1, std::memory_order_release);
    }
    log(LogLevel::kInfo, fmt::format("settings from: {}", fmt::join(loaded.used, ", ")));
}

void Watcher::poll() {
    std::vector<FileState> files;
    for (const FileState& file : loaded_files_) {
        read_watched(file.path, files);
    }
    if (files != loaded_files_ && files == polled_files_) {
        reload();
    }
    polled_files_ = std::move(files);
}

void Watcher::watch() {
    const auto stopped_while_waiting = [&] {
        std::unique_lock lock(mutex_);
        return wake_.wait_for(lock, kPollInterval, [&] { return stopping_; });
    };
    while (!stopped_while_waiting()) {
        poll();
    }
}

}  // namespace barehand::settings
