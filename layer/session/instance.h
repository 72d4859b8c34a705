#pragma once

#include <atomic>
#include <mutex>

#include "layer/actions/catalog.h"
#include "layer/session/session.h"
#include "link/service.h"
#include "platform/system.h"

namespace barehand::layer {

/// The layer's side of one instance.
class Instance {
public:
    /// Looks up the functions below. Without a watcher the instance only passes calls through, and needs no
    /// service.
    Instance(XrInstance handle, PFN_xrGetInstanceProcAddr get_proc_addr, const XrInstanceCreateInfo& app_info,
             const Extensions& enabled_below, std::unique_ptr<link::Service> service,
             std::unique_ptr<settings::Watcher> watcher);

    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;
    /// A session's display has a thread that uses the watcher.
    ~Instance() { sessions.clear(); }

    [[nodiscard]] const Runtime& runtime() const { return runtime_; }
    [[nodiscard]] settings::Watcher& watcher() { return *watcher_; }
    [[nodiscard]] link::Service& link_service() { return *service_; }
    /// Null unless a trace stands in for the tracker.
    [[nodiscard]] recording::Player* player() { return player_ ? &*player_ : nullptr; }

    [[nodiscard]] bool passes_through() const { return passes_through_.load(std::memory_order_relaxed); }
    /// After a failure of the layer's own: logs once, and leaves the app to the runtime.
    void give_up(const char* reason) noexcept;

    /// Guards what follows. It is taken before a session's locks, never after.
    std::mutex mutex;
    Catalog catalog;
    std::map<XrSession, std::unique_ptr<Session>> sessions;

private:
    // If the app exits without destroying its instance, the loader unloads the layer under the watcher's
    // thread.
    platform::LibraryHold hold_;
    Runtime runtime_;
    std::unique_ptr<link::Service> service_;  // outlives the watcher, whose thread reports to it
    std::unique_ptr<settings::Watcher> watcher_;
    std::optional<recording::Player> player_;
    std::atomic<bool> passes_through_;
};

}  // namespace barehand::layer
