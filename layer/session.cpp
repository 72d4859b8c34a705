#include "layer/session.h"

#include <fmt/format.h>

namespace barehand::layer {
namespace {

/// Steps that follow the clock rather than frames keep this far apart, however often the app calls.
constexpr XrDuration kShortestClockStep = 2'000'000;

std::shared_ptr<const PipelineParams> pipeline_part(
    const std::shared_ptr<const settings::Settings>& settings) {
    return {settings, &settings->pipeline};
}

}  // namespace

Session::Session(const Runtime& below, settings::Watcher& watcher, XrSession session)
    : runtime(below),
      handle(session),
      watcher_(watcher),
      settings_generation_(watcher.generation()),
      configured_(watcher.current()),
      settings_(configured_),
      world_(below, session),
      sampler_(below, session),
      pipeline_(pipeline_part(settings_)) {}

std::string Session::obstacle() const {
    if (XR_FAILED(sampler_.creation_result())) {
        return fmt::format("the runtime would not create hand trackers (XrResult {})",
                           static_cast<int>(sampler_.creation_result()));
    }
    return world_.reference_space() == XR_NULL_HANDLE ? "the runtime would not create a reference space" : "";
}

void Session::step_for_query() { step_to(frame_time_.load(std::memory_order_relaxed)); }

void Session::step_for_sync() {
    has_synced_ = true;
    if (frame_time_.load(std::memory_order_relaxed) > 0) {
        step_for_query();
    } else if (const XrTime now = runtime.now(); now - raw_.time.count() >= kShortestClockStep) {
        step_to(now);
    }
}

void Session::step_for_joints(XrTime asked_time) {
    if (frame_time_.load(std::memory_order_relaxed) > 0 || has_synced_) {
        step_for_query();
        return;
    }
    const XrTime now = runtime.enabled.clock ? runtime.now() : asked_time;
    if (now - raw_.time.count() >= kShortestClockStep) {
        step_to(now);
    }
}

void Session::step_to(XrTime time) {
    if (!focused_ || time <= raw_.time.count()) {
        return;
    }
    take_up_settings();
    step_result_ = sampler_.read(world_, time, raw_);
    pipeline_.step(raw_);
}

void Session::take_up_settings() {
    if (const unsigned generation = watcher_.generation(); generation != settings_generation_) {
        settings_generation_ = generation;
        configured_ = watcher_.current();
    }
    const std::size_t place = pipeline_.presets_skipped() % (configured_->cycle.size() + 1);
    if (const auto& chosen = place == 0 ? configured_ : configured_->cycle[place - 1]; chosen != settings_) {
        settings_ = chosen;
        pipeline_.adopt(pipeline_part(settings_));
    }
}

void Session::set_focused(bool focused) {
    if (std::exchange(focused_, focused) && !focused) {
        pipeline_.forget();
        raw_.time = Time(0);
        if (actions) {
            actions->suspend();
        }
    }
}

void Session::end() {
    set_focused(false);
    set_frame_time(0);
    if (actions) {
        actions->take_profile_change();  // only a running session may be told
    }
}

}  // namespace barehand::layer
