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

    /// Counts the loads; cheap enough to ask every frame.
    [[nodiscard]] unsigned generation() const { return generation_.load(std::memory_order_acquire); }
    [[nodiscard]] std::shared_ptr<const Settings> current() const;

private:
    void reload();
    void watch();

    std::vector<Origin> origins_;
    std::unique_ptr<LastGood> last_good_;
    std::vector<FileState> loaded_files_;
    std::vector<FileState> polled_files_;
    std::function<void(const Settings&)> on_reload_;
    std::atomic<unsigned> generation_ = 0;

    mutable std::mutex mutex_;
    std::condition_variable wake_;
    std::shared_ptr<const Settings> current_;
    bool stopping_ = false;
    std::thread thread_;
};

}  // namespace barehand::settings
