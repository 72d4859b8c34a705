#include "layer/session/session.h"

#include <fmt/format.h>

#include "layer/actions/recorded_device.h"
#include "link/monitor.h"
#include "platform/log.h"
#include "platform/log_phrases.h"

namespace barehand::layer {
namespace {

/// Steps that follow the clock rather than frames keep this far apart, however often the app calls.
constexpr XrDuration kShortestClockStep = 2'000'000;
constexpr XrDuration kStalledAfter = 100'000'000;
constexpr XrDuration kStartInterval = 500'000'000;

std::shared_ptr<const PipelineParams> pipeline_part(
    const std::shared_ptr<const settings::Settings>& settings) {
    return {settings, &settings->pipeline};
}

}  // namespace

Session::Session(const Runtime& below, settings::Watcher& watcher, monitor::Monitor& monitor,
                 recording::Player* player, XrSystemId system, XrSession session)
    : runtime(below),
      handle(session),
      watcher_(watcher),
      monitor_(monitor),
      player_(player),
      settings_generation_(watcher.generation()),
      configured_(watcher.current()),
      settings_(configured_),
      world_(below, session),
      sampler_(below, system, session),
      pipeline_(pipeline_part(settings_)) {
    monitor_.show_settings_errors(configured_->errors);
}

void Session::start_tracking() {
    if (!settings_->enabled()) {
        return;
    }
    const std::string obstacle = (player_ != nullptr) ? "" : sampler_.start();
    is_tracking_ = obstacle.empty();
    if (is_tracking_) {
        XrInstanceProperties properties{XR_TYPE_INSTANCE_PROPERTIES};
        runtime.xr.GetInstanceProperties(runtime.instance, &properties);
        platform::log(platform::LogLevel::kInfo,
                      fmt::format("{}{}", platform::phrase::kTracking, properties.runtimeName));
    } else if (std::exchange(logged_obstacle_, obstacle) != obstacle) {
        platform::log(platform::LogLevel::kWarning,
                      fmt::format("{}{}", platform::phrase::kNotTracking, obstacle));
    }
}

void Session::destroy_handles() {
    world_.destroy_handles();
    sampler_.destroy_handles();
    if (actions) {
        actions->probe().destroy_handles();
        actions->eyes().destroy_handles();
        actions->attached().destroy_handles();
    }
}

void Session::step_for_query(XrTime asked_time) {
    const XrTime frame_time = frame_time_.load(std::memory_order_relaxed);
    step_to(frame_time);
    // An app may go on asking while it neither shows frames nor syncs.
    const XrTime stalled_from = std::max(frame_time, clock_synced_at_) + kStalledAfter;
    if (asked_time > stalled_from && !(frame_time > 0 && (player_ != nullptr))) {
        const XrTime now = runtime.enabled.clock || frame_time > 0 ? runtime.now() : asked_time;
        if (now > stalled_from && now - raw_.time.count() >= kShortestClockStep) {
            step_to(now);
        }
    }
}

void Session::sync(const XrActionsSyncInfo& info) {
    step_for_sync();
    if (!is_tracking_) {
        return;
    }
    actions->sync(info, *settings_, world_, raw_, pipeline_);
    report_presentations();
    if (recording::Recorder* recorder = monitor_.recorder()) {
        recorder->add_devices({recorded_device(kLeft, actions->probe(), world_, raw_.time.count()),
                               recorded_device(kRight, actions->probe(), world_, raw_.time.count())});
    }
}

void Session::report_presentations() {
    const bool has_new_settings = std::exchange(has_unreported_settings_, false);
    for (const Side side : kSides) {
        const Profile* profile = actions->emulated_profile(side);
        if (std::exchange(reported_profiles_[side], profile) == profile && !has_new_settings) {
            continue;
        }
        monitor::Presentation presentation{profile, {}, pipeline_.params()};
        for (const BoundProfile& bound : actions->bound_profiles()) {
            presentation.bound_channels |= bound.profile == profile ? bound.channels[side] : ChannelSet{};
        }
        monitor_.present(side, presentation);
    }
}

void Session::step_for_sync() {
    const XrTime frame_time = frame_time_.load(std::memory_order_relaxed);
    const bool is_same_frame = std::exchange(synced_frame_time_, frame_time) == frame_time;
    step_to(frame_time);
    // A trace that is played keeps to the app's frames, however slowly they come.
    if (frame_time > 0 && (!is_same_frame || (player_ != nullptr))) {
        return;
    }
    // An app may go on syncing while it shows no frames, as when it loads.
    if (const XrTime now = runtime.now(); frame_time <= 0 || now - frame_time > kStalledAfter) {
        clock_synced_at_ = now;
        if (now - raw_.time.count() >= kShortestClockStep) {
            step_to(now);
        }
    }
}

void Session::step_to(XrTime time) {
    if (!focused_ || time <= raw_.time.count()) {
        return;
    }
    take_up_settings();
    if (!is_tracking_ && settings_->enabled() && time >= next_start_at_) {
        next_start_at_ = time + kStartInterval;
        start_tracking();
    }
    if (!is_tracking_) {
        return;
    }
    take_sample(time);
    for (const Side side : kSides) {
        const Profile* profile = actions ? actions->profile_for(side) : nullptr;
        raw_.profiles[side] = profile != nullptr ? profile->name : "";
    }
    if (recording::Recorder* recorder = monitor_.recorder()) {
        recorder->add(raw_);
    }
    const bool is_diagnosed = monitor_.wants_diagnostics();
    pipeline_.step(raw_, is_diagnosed);
    if (player_ != nullptr) {
        player_->log_presses(pipeline_.timeline().newest());
    }
    if (is_diagnosed) {
        monitor_.take_diagnostics(pipeline_);
    }
}

void Session::take_sample(XrTime time) {
    if ((player_ != nullptr)) {
        if (!player_->next(raw_)) {
            forget_hands();
        }
        raw_.time = Time(time);
        world_.clear_cache();
        return;
    }
    step_result_ = sampler_.read(world_, time, raw_);
    raw_.eyes = actions && settings_->points_with_gaze() ? actions->eyes().locate(world_, raw_.head, time)
                                                         : std::nullopt;
    for (RawHand& hand : raw_.hands) {
        hand.is_withheld = hand.sample.active && !worn_;
        hand.sample.active = hand.sample.active && worn_;
        runtime_has_aimed_ = runtime_has_aimed_ || hand.aim;
    }
}

void Session::take_up_settings() {
    if (const unsigned generation = watcher_.generation(); generation != settings_generation_) {
        settings_generation_ = generation;
        configured_ = watcher_.current();
        monitor_.show_settings_errors(configured_->errors);
    }
    const std::size_t place = pipeline_.presets_skipped() % (configured_->cycle.size() + 1);
    if (const auto& chosen = place == 0 ? configured_ : configured_->cycle[place - 1]; chosen != settings_) {
        settings_ = chosen;
        has_unreported_settings_ = true;
        pipeline_.adopt(pipeline_part(settings_));
        if (actions) {
            actions->choose_profiles(*settings_);
        }
    }
}

void Session::forget_hands() {
    pipeline_.forget();
    raw_.time = Time(0);
    if (recording::Recorder* recorder = monitor_.recorder()) {
        recorder->add_interruption();
    }
}

void Session::enter(XrSessionState state) {
    // Events lag behind syncs, so the states on the way up to focus are no loss of it.
    const bool focused = state == XR_SESSION_STATE_FOCUSED;
    if (std::exchange(focused_by_events_, focused) != focused) {
        set_focused(focused);
    }
}

void Session::set_worn(bool worn) {
    if (std::exchange(worn_, worn) && !worn) {
        forget_hands();
    }
}

void Session::set_focused(bool focused) {
    if (std::exchange(focused_, focused) && !focused) {
        forget_hands();
        if (actions) {
            actions->suspend();
        }
    }
}

void Session::end() {
    set_focused(false);
    set_frame_time(0);
    worn_ = true;  // until the runtime says otherwise, as it does when a session begins
    if (actions) {
        actions->take_profile_change();  // only a running session may be told
    }
}

}  // namespace barehand::layer
