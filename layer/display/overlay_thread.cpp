#include "layer/display/overlay_thread.h"

#include "ui/overlay.h"

namespace barehand::layer {
namespace {

/// About a second of steps. Only saving to a slow disk, or fitting a calibration, takes that long.
constexpr std::size_t kMostQueuedSteps = 128;

}  // namespace

OverlayThread::~OverlayThread() {
    ask_to_stop();
    if (thread_.joinable()) {
        thread_.join();
    }
}

void OverlayThread::post(ui::Step&& step, Time time) {
    {
        const std::lock_guard lock(mutex_);
        if (steps_.size() == kMostQueuedSteps) {
            // Whatever was being pressed is dropped, since its release may be among the steps that are.
            steps_.clear();
            step.follows_interruption = true;
        }
        steps_.reserve(kMostQueuedSteps);
        steps_.push_back(std::move(step));
        newest_ = time;
    }
    wake_.notify_one();
    if (!thread_.joinable()) {
        thread_ = std::thread([this] {
            try {
                run();
            } catch (const std::exception& failure) {
                const std::lock_guard lock(mutex_);
                output_ = {.failure = std::make_shared<const std::string>(failure.what())};
            }
        });
    }
}

void OverlayThread::ask_to_stop() {
    {
        const std::lock_guard lock(mutex_);
        is_stopping_ = true;
    }
    wake_.notify_one();
}

OverlayThread::Output OverlayThread::output() const {
    const std::lock_guard lock(mutex_);
    return output_;
}

void OverlayThread::run() {
    const auto overlay = std::make_unique<ui::Overlay>(watcher_, layout_);
    std::vector<ui::Step> steps;
    steps.reserve(kMostQueuedSteps);
    // The previous pictures are freed here, and so hardly ever in the app's frame.
    std::shared_ptr<const ui::Composition> previous;
    for (Output output;;) {
        {
            std::unique_lock lock(mutex_);
            output_ = output;
            wake_.wait(lock, [&] { return is_stopping_ || !steps_.empty(); });
            if (is_stopping_) {
                break;
            }
            steps.swap(steps_);
            output.time = newest_;
        }
        for (const ui::Step& step : steps) {
            overlay->step(step);
        }
        steps.clear();
        ui::Composition composition = overlay->paint();
        previous = output.composition;
        output.composition = composition.quads.empty()
                                 ? nullptr
                                 : std::make_shared<const ui::Composition>(std::move(composition));
        output.is_menu_open = overlay->requests().is_menu_open;
        output.resume_count = overlay->requests().resume_count;
    }
    overlay->hide();
}

}  // namespace barehand::layer
