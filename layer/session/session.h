#pragma once

#include <mutex>

#include "layer/actions/action_spaces.h"
#include "layer/display/display.h"
#include "layer/hands/app_trackers.h"
#include "layer/session/active_settings.h"
#include "layer/session/frame_clock.h"
#include "layer/session/frame_submission.h"
#include "layer/session/hand_source.h"
#include "layer/session/reporter.h"
#include "trace/resume_event.h"

namespace barehand::layer {

/// The layer's side of one XrSession. It owns the parts and their locks, and step() runs a frame through
/// them. Any thread may call any function. The locks are taken in this order:
///
/// 1. The action lock keeps a sync atomic for the calls that read action state. It is the only one that is
///    held across the runtime's xrSyncActions.
/// 2. The input lock guards everything else here. Action state is written under both, and read under either.
/// 3. The published frame's own, which is all that the render thread waits for.
class Session {
public:
    /// The session's actions, under the action lock.
    struct LockedActions {
        std::unique_lock<std::mutex> lock;
        SessionActions* actions = nullptr;  // null before the attach
    };

    /// With a `player`, its trace stands in for the runtime's trackers.
    Session(const Runtime& runtime, const XrSessionCreateInfo& info, XrSession handle,
            settings::Watcher& watcher, link::Service& service, recording::Player* player);

    /// False if the runtime would not create a reference space, without which the layer can do nothing.
    [[nodiscard]] bool start();
    /// The runtime would destroy them with the session, but a layer below might then take a reused handle for
    /// a live one.
    void destroy_handles();
    /// Frees what the display has on the app's device. destroy_handles() includes this.
    void close_display();

    // The frame loop. None of these waits for the input lock.
    void set_display_time(XrTime time) { clock_.set_display_time(time); }
    [[nodiscard]] FrameSubmission& submission() { return submission_; }
    /// Steps if a step is due and no other thread is at work on input.
    void step_if_idle(XrTime asked_time);
    /// Hands a frame to the runtime, with its layers moved as needed and the display over it.
    XrResult end_frame(const XrFrameEndInfo& info);

    // Actions.
    void attach(const Catalog& catalog, std::span<const XrActionSet> sets);
    [[nodiscard]] LockedActions lock_actions() {
        std::unique_lock lock(action_mutex_);
        return {std::move(lock), actions_ ? &*actions_ : nullptr};
    }
    /// Call after the runtime's sync has succeeded with `result`, under the same lock.
    void finish_sync(const LockedActions& locked, const XrActionsSyncInfo& info, XrResult result);
    /// Whether the layer has changed an interaction profile since this was last asked.
    bool take_profile_change();

    // Spaces and hand trackers.
    void add_reference_space(XrSpace space, bool is_world_locked);
    void add_action_space(XrSpace space, std::shared_ptr<const ActionRecord> action, XrPath subaction,
                          const Pose& offset);
    void remove_space(XrSpace space);
    /// None if the layer places neither space, so that the runtime's answer is the right one.
    std::optional<XrResult> locate_space(XrSpace space, XrSpace base, XrTime time, Located& located);
    void add_tracker(XrHandTrackerEXT tracker, const XrHandTrackerCreateInfoEXT& info);
    void remove_tracker(XrHandTrackerEXT tracker);
    XrResult locate_joints(XrHandTrackerEXT tracker, const XrHandJointsLocateInfoEXT& info,
                           XrHandJointLocationsEXT& locations);

    // The runtime's events, and xrEndSession.
    void on_event(const XrEventDataSessionStateChanged& event);
    void on_event(const XrEventDataUserPresenceChangedEXT& event);
    void on_event(const XrEventDataReferenceSpaceChangePending& event);
    void on_event(const XrEventDataInteractionProfileChanged& event);
    void on_event(const trace::ResumeEvent& event);
    void end();

private:
    /// 0 while there are no hands.
    [[nodiscard]] XrTime last_step() const { return raw_.time.count(); }
    void step_as_due(const StepTimes& times);
    void step(XrTime time);
    [[nodiscard]] Display::Context display_context() const;
    void apply_settings();
    void try_to_track();
    void drop_hands();
    /// It needs both locks.
    void set_focused(bool focused);

    const Runtime& runtime_;
    XrSession handle_;
    std::mutex action_mutex_;
    std::mutex input_mutex_;

    ActiveSettings settings_;
    FrameClock clock_;
    World world_;
    std::unique_ptr<HandSource> source_;
    HandSource::Status source_status_;
    RawFrame raw_;
    Pipeline pipeline_;
    PublishedFrame published_;

    std::optional<SessionActions> actions_;  // from the attach on
    ActionSpaces action_spaces_{published_};
    SpaceResolver spaces_{world_, published_};
    AppTrackers trackers_{runtime_, world_, published_, spaces_};
    FrameSubmission submission_{world_, published_};
    Reporter reporter_;
    std::unique_ptr<Display> display_;  // null without graphics

    const bool plays_trace_;
    bool must_resume_ = false;
    bool is_tracking_ = false;
    std::string tracking_obstacle_;
    XrTime next_tracking_attempt_ = 0;
    bool is_focused_ = false;
    bool is_focused_by_events_ = false;
    bool is_worn_ = true;
};

}  // namespace barehand::layer
