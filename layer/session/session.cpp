#include "layer/session/session.h"

namespace barehand::layer {

using Published = PublishedFrame::Contents;

Session::Session(const Runtime& runtime, const XrSessionCreateInfo& info, XrSession handle,
                 settings::Watcher& watcher, link::Service& service, recording::Player* player)
    : runtime_(runtime),
      handle_(handle),
      settings_(watcher),
      // A trace advances by one frame at each step, so extra steps would change what it presses.
      clock_(runtime, player != nullptr),
      world_(runtime, handle),
      source_(player != nullptr ? make_trace_source(*player)
                                : make_live_source(runtime, info.systemId, handle)),
      pipeline_(settings_.pipeline_params()),
      reporter_(runtime, service),
      display_(Display::create(runtime, handle, info, watcher)),
      plays_trace_(player != nullptr) {}

bool Session::start() {
    if (world_.reference_space() == XR_NULL_HANDLE) {
        return false;
    }
    if (settings_.get().enabled()) {
        try_to_track();
    }
    return true;
}

void Session::close_display() {
    if (display_) {
        display_->close();
    }
}

void Session::destroy_handles() {
    close_display();
    world_.destroy_handles();
    source_->destroy_handles();
    if (actions_) {
        actions_->destroy_handles();
    }
}

// One frame, from the runtime's joints to what the app and the user can see.
[[gnu::noinline]] void Session::step(XrTime time) {
    // 1. Settings: edited files, or another preset.
    if (settings_.update(pipeline_.next_preset_count())) {
        apply_settings();
    }

    // 2. Tracking. The layer and the headset's hand tracking can each be switched on at any time, and until
    // both are, the app gets the runtime's answers.
    constexpr XrDuration kRetryIntervalNs = 500'000'000;
    if (!is_tracking_ && settings_.get().enabled() && time >= next_tracking_attempt_) {
        next_tracking_attempt_ = time + kRetryIntervalNs;
        try_to_track();
    }
    if (!is_tracking_) {
        if (display_ && settings_.get().has_display()) {
            display_->without_hands(Time(time), world_.locate_head(time), tracking_obstacle_,
                                    display_context());
        } else if (display_) {
            display_->on_interruption();
        }
        return;
    }

    // 3. Input: the head, the eyes and the raw hands, live or from a trace.
    const EyeGaze* eyes = actions_ && settings_.get().points_with_gaze() ? &actions_->eyes() : nullptr;
    raw_.resumes = std::exchange(must_resume_, false);
    source_->read({time, is_worn_, eyes}, world_, raw_, source_status_);
    if (source_status_.is_interrupted) {
        drop_hands();
    }
    raw_.time = Time(time);
    for (const Side side : kSides) {
        const Profile* profile = actions_ ? actions_->profile_for(side) : nullptr;
        raw_.profiles[side] = profile != nullptr ? profile->name : "";
    }

    // 4. The core: filter, intent, gestures, controllers. The menu's meters need every gesture measured.
    if (display_) {
        display_->before_step(pipeline_, raw_);
    }
    const bool wants_diagnostics = reporter_.before_step(raw_);
    pipeline_.step(raw_, wants_diagnostics || pipeline_.is_menu_open());
    const Frame& frame = pipeline_.timeline().newest();

    // 5. Output. Spaces and joints are answered from here on, and actions read the frame at the next sync.
    published_.publish([&](Published& published) {
        published.poses.add(frame);
        published.origin = world_.origin();
    });
    spaces_.allow_remembered_spaces(source_status_.result == XR_SUCCESS);
    source_->on_frame(frame);
    reporter_.after_step(pipeline_);
    if (display_) {
        display_->after_step(pipeline_, raw_, display_context());
    }
}

Display::Context Session::display_context() const {
    const bool is_emulating = actions_ && std::ranges::any_of(kSides, [&](Side side) {
                                  return actions_->emulated_profile(side) != nullptr;
                              });
    // The hands in a trace must not change the settings of whoever plays it.
    return {settings_.share(), is_emulating, is_worn_, !plays_trace_};
}

void Session::step_as_due(const StepTimes& times) {
    for (const XrTime time : {times.display_time, times.present}) {
        if (is_focused_ && time > last_step()) {
            step(time);
        }
    }
}

void Session::step_if_idle(XrTime asked_time) {
    // A step calls the runtime, which may itself make that call wait for a sync that is under way.
    if (std::try_lock(action_mutex_, input_mutex_) == -1) {
        const std::scoped_lock locks(std::adopt_lock, action_mutex_, input_mutex_);
        step_as_due(clock_.times_for_query(asked_time, last_step()));
    }
}

XrResult Session::end_frame(const XrFrameEndInfo& info) {
    const bool must_move = submission_.has_layer_to_move(info);
    if (must_move || (display_ && display_->is_stale(info.displayTime))) {
        step_if_idle(info.displayTime);
    }
    const XrFrameEndInfo moved = must_move ? submission_.with_layers_moved(info) : info;
    return display_ ? display_->end_frame(runtime_, handle_, moved, world_.reference_space(),
                                          published_.origin_at(info.displayTime))
                    : runtime_.xr.EndFrame(handle_, must_move ? &moved : &info);
}

void Session::apply_settings() {
    pipeline_.set_params(settings_.pipeline_params());
    if (actions_) {
        actions_->choose_profiles(settings_.get());
    }
    reporter_.on_new_settings();
}

void Session::try_to_track() {
    tracking_obstacle_ = source_->start();
    is_tracking_ = tracking_obstacle_.empty();
    reporter_.on_tracking_attempt(tracking_obstacle_);
}

void Session::drop_hands() {
    pipeline_.reset_hands();
    raw_.time = Time(0);  // so that the current frame is stepped again
    published_.publish([](Published& published) { published.poses.clear(); });
    spaces_.allow_remembered_spaces(false);
    reporter_.on_interruption();
    if (display_) {
        display_->on_interruption();
    }
}

void Session::set_focused(bool focused) {
    if (std::exchange(is_focused_, focused) == focused) {
        return;
    }
    reporter_.on_focus(focused);
    if (!focused) {
        drop_hands();
        if (actions_) {
            actions_->suspend();
            action_spaces_.publish(*actions_);
        }
    }
}

void Session::attach(const Catalog& catalog, std::span<const XrActionSet> sets) {
    const std::lock_guard action_lock(action_mutex_);
    const std::lock_guard lock(input_mutex_);
    SessionActions& actions = actions_.emplace(runtime_, handle_, catalog, sets);
    actions.choose_profiles(settings_.get());
    reporter_.on_attach(catalog, actions, settings_.get());
}

void Session::finish_sync(const LockedActions& locked, const XrActionsSyncInfo& info, XrResult result) {
    const std::lock_guard lock(input_mutex_);
    // XR_SESSION_LOSS_PENDING says nothing about focus.
    if (result == XR_SUCCESS || result == XR_SESSION_NOT_FOCUSED) {
        set_focused(result == XR_SUCCESS);
    }
    if (!is_focused_) {
        return;
    }
    step_as_due(clock_.times_for_sync(last_step()));
    if (is_tracking_) {
        locked.actions->sync(info, settings_.get(), world_, raw_, pipeline_);
        action_spaces_.publish(*locked.actions);
        reporter_.after_sync(*locked.actions, pipeline_, world_, last_step());
    }
}

bool Session::take_profile_change() {
    const std::lock_guard lock(input_mutex_);
    return actions_ && actions_->take_profile_change();
}

void Session::add_reference_space(XrSpace space, bool is_world_locked) {
    const std::lock_guard lock(input_mutex_);
    published_.publish(
        [&](Published& published) { published.spaces[space] = {.is_world_locked = is_world_locked}; });
}

void Session::add_action_space(XrSpace space, std::shared_ptr<const ActionRecord> action, XrPath subaction,
                               const Pose& offset) {
    const std::lock_guard lock(input_mutex_);
    published_.publish([&](Published& published) { published.spaces[space] = {.offset = offset}; });
    action_spaces_.add(space, std::move(action), subaction);
    if (actions_) {
        action_spaces_.publish(*actions_);
    }
}

void Session::remove_space(XrSpace space) {
    const std::lock_guard lock(input_mutex_);
    action_spaces_.remove(space);
    published_.publish([&](Published& published) { published.spaces.erase(space); });
    world_.forget_spaces();
}

std::optional<XrResult> Session::locate_space(XrSpace space, XrSpace base, XrTime time, Located& located) {
    const std::lock_guard lock(input_mutex_);
    const AppSpace& record = spaces_.find(space);
    const AppSpace& base_record = spaces_.find(base);
    if (!record.placement.is_by_layer() && !base_record.placement.is_by_layer()) {
        return std::nullopt;
    }
    step_as_due(clock_.times_for_query(time, last_step()));
    return spaces_.locate_in_base(space, record, base, base_record, time, located);
}

void Session::add_tracker(XrHandTrackerEXT tracker, const XrHandTrackerCreateInfoEXT& info) {
    const std::lock_guard lock(input_mutex_);
    trackers_.add(tracker, info);
}

void Session::remove_tracker(XrHandTrackerEXT tracker) {
    const std::lock_guard lock(input_mutex_);
    trackers_.remove(tracker);
}

XrResult Session::locate_joints(XrHandTrackerEXT tracker, const XrHandJointsLocateInfoEXT& info,
                                XrHandJointLocationsEXT& locations) {
    const std::lock_guard lock(input_mutex_);
    step_as_due(clock_.times_for_query(info.time, last_step()));
    const HandState state{.settings = settings_.get(),
                          .pipeline = pipeline_,
                          .raw = raw_,
                          .actions = actions_ ? &*actions_ : nullptr,
                          .is_worn = is_worn_,
                          .has_runtime_warning = source_status_.result != XR_SUCCESS,
                          .has_runtime_aim = source_status_.has_runtime_aim};
    return trackers_.locate_joints(state, tracker, info, locations);
}

void Session::on_event(const XrEventDataSessionStateChanged& event) {
    const std::lock_guard action_lock(action_mutex_);
    const std::lock_guard lock(input_mutex_);
    // Events lag behind syncs. So a state on the way up to FOCUSED is no loss of the focus that a sync has
    // seen.
    const bool focused = event.state == XR_SESSION_STATE_FOCUSED;
    if (std::exchange(is_focused_by_events_, focused) != focused) {
        set_focused(focused);
    }
}

void Session::on_event(const XrEventDataUserPresenceChangedEXT& event) {
    const std::lock_guard lock(input_mutex_);
    const bool is_worn = event.isUserPresent != XR_FALSE;
    if (std::exchange(is_worn_, is_worn) && !is_worn) {
        drop_hands();
    }
}

void Session::on_event(const XrEventDataReferenceSpaceChangePending& event) {
    const std::lock_guard lock(input_mutex_);
    world_.expect_change(event);
    published_.publish([&](Published& published) { published.origin = world_.origin(); });
}

void Session::on_event(const XrEventDataInteractionProfileChanged& /*event*/) {
    const std::lock_guard lock(input_mutex_);
    if (actions_) {
        actions_->probe().profile_may_have_changed();
        actions_
            ->take_profile_change();  // the app will ask again anyway, so it needs no event of the layer's
    }
}

void Session::on_event(const trace::ResumeEvent& /*event*/) {
    const std::lock_guard lock(input_mutex_);
    must_resume_ = true;
}

void Session::end() {
    const std::lock_guard action_lock(action_mutex_);
    const std::lock_guard lock(input_mutex_);
    set_focused(false);
    clock_.set_display_time(0);
    is_worn_ = true;  // until the runtime says otherwise, as it does when a session begins
    if (actions_) {
        actions_->take_profile_change();  // only a running session may get that event
    }
}

}  // namespace barehand::layer
