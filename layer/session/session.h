#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "core/pipeline/pipeline.h"
#include "layer/actions/session_actions.h"
#include "layer/hands/sampler.h"
#include "layer/session/moved_layers.h"
#include "settings/settings.h"
#include "settings/watcher.h"
#include "trace/recording/player.h"

namespace barehand::monitor {
class Monitor;
}

namespace barehand::layer {

struct SpaceRecord {
    std::shared_ptr<const ActionRecord> action;  // null for a reference space
    XrPath subaction = XR_NULL_PATH;
    Pose offset;
    bool is_world_locked = false;
    std::optional<std::size_t> action_index;  // among the attached, once it has been looked up
};

struct TrackerRecord {
    Side side = kLeft;
    uint32_t joint_count = 0;     // 0 for a tracker whose joints are not the layer's to give
    bool takes_modelled = false;  // it accepts joints that are made up from a controller
    bool takes_bare = false;
};

/// The layer's side of one session. Everything but the handle and the frame time is guarded by `mutex`.
class Session {
public:
    Session(const Runtime& below, settings::Watcher& watcher, monitor::Monitor& monitor,
            recording::Player* player, XrSystemId system, XrSession session);

    /// Until this succeeds the app has the runtime's answers. The steps try again, since `enabled` and the
    /// headset's hand tracking may be switched on at any time.
    void start_tracking();
    /// The runtime would do this with the session, but a layer below may then take a reused handle for a live
    /// one.
    void destroy_handles();

    void set_frame_time(XrTime time) { frame_time_.store(time, std::memory_order_relaxed); }
    /// Each steps the pipeline if there is a new frame. An app without frames steps at a sync, or, if it
    /// does not sync either, at a query.
    void step_for_query(XrTime asked_time);
    /// Call after a focused sync of the runtime's.
    void sync(const XrActionsSyncInfo& info);

    void enter(XrSessionState state);
    void set_focused(bool focused);
    /// A headset on a desk or a forehead still sees hands, which then mean nothing.
    void set_worn(bool worn);
    void end();

    [[nodiscard]] bool is_focused() const { return focused_; }
    [[nodiscard]] bool is_worn() const { return worn_; }
    /// Whether there are hands to answer from.
    [[nodiscard]] bool is_live() const { return focused_ && !pipeline_.timeline().empty(); }
    /// Whether the runtime answered the last step without any news for the app, such as a coming loss of the
    /// session.
    [[nodiscard]] bool is_healthy() const { return step_result_ == XR_SUCCESS; }
    /// Whether the app wants XR_FB_hand_tracking_aim from a runtime that has never supplied it.
    [[nodiscard]] bool supplies_aim() const { return runtime.asked.aim && !runtime_has_aimed_; }
    [[nodiscard]] const settings::Settings& settings() const { return *settings_; }
    [[nodiscard]] const RawFrame& raw() const { return raw_; }
    [[nodiscard]] Pipeline& pipeline() { return pipeline_; }
    [[nodiscard]] World& world() { return world_; }

    const Runtime& runtime;
    const XrSession handle;
    std::mutex mutex;
    std::optional<SessionActions> actions;  // from the attach on
    std::map<XrSpace, SpaceRecord> spaces;
    std::map<XrHandTrackerEXT, TrackerRecord> trackers;
    MovingHand scratch_hand;
    MovedLayers moved_layers;  // xrEndFrame's, and so good until it returns

private:
    void step_for_sync();
    void step_to(XrTime time);
    void take_sample(XrTime time);
    void take_up_settings();
    void forget_hands();
    void report_presentations();

    settings::Watcher& watcher_;
    monitor::Monitor& monitor_;
    recording::Player* player_;
    unsigned settings_generation_;
    std::shared_ptr<const settings::Settings> configured_;
    std::shared_ptr<const settings::Settings> settings_;  // those, or a preset that a command has moved on to
    World world_;
    Sampler sampler_;  // idle while a trace stands in for the tracker
    bool is_tracking_ = false;
    std::string logged_obstacle_;
    XrTime next_start_at_ = 0;
    PerHand<const Profile*> reported_profiles_{};
    bool has_unreported_settings_ = false;
    RawFrame raw_;
    Pipeline pipeline_;
    std::atomic<XrTime> frame_time_ = 0;
    XrResult step_result_ = XR_SUCCESS;
    XrTime synced_frame_time_ = 0;  // the frame time at the last sync
    XrTime clock_synced_at_ = 0;    // the last sync that had no frame to go by
    bool focused_ = false;
    bool focused_by_events_ = false;
    bool worn_ = true;
    bool runtime_has_aimed_ = false;
};

}  // namespace barehand::layer
