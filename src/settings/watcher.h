#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "settings/load.h"

namespace barehand::settings {

/// Keeps an app's settings current as its files are edited. Files are read on a thread of its own, never in a
/// frame.
class Watcher {
public:
    /// Loads at once, and logs what it finds.
    explicit Watcher(std::vector<Origin> origins);
    ~Watcher();
    Watcher(const Watcher&) = delete;
    Watcher& operator=(const Watcher&) = delete;

    static constexpr std::chrono::milliseconds kPollInterval{200};

    /// Calls poll() at every interval from now on, and `on_reload` on the same thread after each reload.
    void start(std::function<void(const Settings&)> on_reload = {});
    /// Editors save in several steps, so a change is applied only when a second poll finds the same.
    void poll();

    /// Reloads now, on the caller's thread. `on_top` is a document that is in no file, or null. It has the
    /// highest priority until the next call.
    void reload_with(std::shared_ptr<const Document> on_top);

    [[nodiscard]] const std::vector<Origin>& origins() const { return origins_; }
    /// Counts the loads; cheap enough to ask every frame.
    [[nodiscard]] unsigned generation() const { return generation_.load(std::memory_order_acquire); }
    [[nodiscard]] std::shared_ptr<const Settings> current() const;
    /// The documents that current() was merged from.
    [[nodiscard]] std::shared_ptr<const std::vector<Document>> documents() const;

private:
    void reload();
    void watch();

    const std::vector<Origin> origins_;

    std::mutex load_mutex_;  // guards the next five, and is taken before mutex_
    std::shared_ptr<const Document> on_top_;
    std::unique_ptr<LastGood> last_good_;
    std::vector<FileState> loaded_files_;
    std::vector<FileState> polled_files_;
    std::function<void(const Settings&)> on_reload_;
    std::atomic<unsigned> generation_ = 0;

    mutable std::mutex mutex_;
    std::condition_variable wake_;
    std::shared_ptr<const Settings> current_;
    std::shared_ptr<const std::vector<Document>> documents_;
    bool stopping_ = false;
    std::thread thread_;
};

}  // namespace barehand::settings
