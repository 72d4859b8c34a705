#include "settings/watcher.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "platform/log.h"
#include "settings/last_good.h"
#include "settings/provenance.h"

namespace barehand::settings {
namespace {

using platform::log;
using platform::LogLevel;

void log_findings(const Loaded& loaded) {
    for (const std::string& warning : loaded.findings.warnings) {
        log(LogLevel::kWarning, warning);
    }
    for (const std::string& error : loaded.errors_with_remedies()) {
        log(LogLevel::kError, error);
    }
    for (const std::string& hint : loaded.findings.hints) {
        log(LogLevel::kInfo, hint);
    }
    log(LogLevel::kInfo, fmt::format("settings from: {}", fmt::join(loaded.used, ", ")));
}

void log_details(const Loaded& loaded) {
    for (const FileState& file : loaded.watched) {
        log(LogLevel::kDebug, fmt::format("looked for {}: {}", file.path.string(),
                                          file.failure ? file.failure.message() : "found"));
    }
    for (const Setting& setting : settings_with_origins(loaded)) {
        if (setting.origin != loaded.used.front()) {
            log(LogLevel::kDebug, fmt::format("{}, from {}", setting.text(), setting.origin));
        }
    }
}

}  // namespace

Watcher::Watcher(std::vector<Origin> origins)
    : origins_(std::move(origins)), last_good_(std::make_unique<LastGood>(LastGood::Access::kReadAndWrite)) {
    reload();
}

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

void Watcher::start(std::function<void(const Settings&)> on_reload) {
    on_reload_ = std::move(on_reload);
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

std::shared_ptr<const std::vector<Document>> Watcher::documents() const {
    const std::lock_guard lock(mutex_);
    return documents_;
}

void Watcher::reload_with(std::shared_ptr<const Document> on_top) {
    const std::lock_guard lock(load_mutex_);
    on_top_ = std::move(on_top);
    reload();
}

void Watcher::reload() {
    const Loaded loaded = load(origins_, last_good_.get(), on_top_.get());
    loaded_files_ = loaded.watched;
    {
        const std::lock_guard lock(mutex_);
        current_ = loaded.settings;
        documents_ = loaded.documents;
        generation_.fetch_add(1, std::memory_order_release);
    }
    if (on_reload_) {
        on_reload_(*loaded.settings);
    }
    log_findings(loaded);
    if (platform::is_logged(LogLevel::kDebug)) {
        log_details(loaded);
    }
}

void Watcher::poll() {
    const std::lock_guard lock(load_mutex_);
    std::vector<FileState> files;
    for (const FileState& file : loaded_files_) {
        read_watched(file.path, files);
    }
    // An app's file may appear under a name that was not looked for, in other letter case.
    for (const Origin& origin : origins_) {
        if (!origin.app_names.empty()) {
            read_watched(locate(origin), files);
        }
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
