#pragma once

#include <condition_variable>
#include <thread>

#include "settings/watcher.h"
#include "ui/composition.h"
#include "ui/step.h"

namespace barehand::layer {

/// Runs the overlay on a thread of its own, since it lays out, paints and saves files. The app's threads only
/// copy a step in, and take the latest result out.
class OverlayThread {
public:
    struct Output {
        std::shared_ptr<const ui::Composition> composition;  // null while nothing is shown
        Time time{0};                                        // of the step that it shows, as given to post()
        bool is_menu_open = false;
        unsigned resume_count = 0;
        std::shared_ptr<const std::string> failure;  // why the thread has ended, if it has
    };

    OverlayThread(settings::Watcher& watcher, ui::PixelLayout layout) : watcher_(watcher), layout_(layout) {}
    OverlayThread(const OverlayThread&) = delete;
    OverlayThread& operator=(const OverlayThread&) = delete;
    ~OverlayThread();

    /// The first call starts the thread. Steps are dropped if the thread is far behind.
    void post(ui::Step&& step, Time time);
    /// Does not wait for it to end.
    void ask_to_stop();
    [[nodiscard]] Output output() const;

private:
    void run();

    settings::Watcher& watcher_;
    ui::PixelLayout layout_;

    mutable std::mutex mutex_;  // guards the next four, and is held only to copy or swap them
    std::vector<ui::Step> steps_;
    Time newest_{0};
    bool is_stopping_ = false;
    Output output_;
    std::condition_variable wake_;
    std::thread thread_;
};

}  // namespace barehand::layer
