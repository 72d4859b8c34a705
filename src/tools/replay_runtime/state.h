#pragma once

#include <cstring>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tools/replay_runtime/control.h"
#include "tools/replay_runtime/playhead.h"
#include "tools/replay_runtime/validation.h"

// All of the runtime's state. It supports one instance at a time, and one session in that instance.
namespace barehand::replay {

/// Indexes an action's states: one for each hand, one for all sources combined, one for the eyes, and one for
/// every other user path.
enum Slot : std::size_t {
    kLeftSlot = kLeft,
    kRightSlot = kRight,
    kAnySlot,
    kEyesSlot,
    kDevicelessSlot,
    kSlotCount
};

struct ActionSet {
    std::string name;
    std::string localized_name;
    std::uint32_t priority = 0;
    bool is_frozen = false;
    bool is_attached = false;
    // As of the latest sync:
    PerHand<bool> is_active{};
    bool is_active_for_eyes = false;
    std::uint32_t synced_priority = 0;
};

/// A suggested binding, resolved to inputs of the trace's controller.
struct Binding {
    XrPath profile = XR_NULL_PATH;
    XrPath path = XR_NULL_PATH;
    Side side = kLeft;
    std::size_t source = 0;  // An index for the hand and input identifier; priority is resolved per source.
    std::vector<std::string>
        inputs;  // Candidates, of which the first present is read; or a vector's x and y.
    bool is_aim = false;
    bool is_down = false;
};

struct ActionState {
    bool is_active = false;
    bool has_changed = false;
    Vec2 value = Vec2::Zero();
    XrTime change_time = 0;
    const Binding* pose_source = nullptr;
};

struct Action {
    std::shared_ptr<ActionSet> set;
    std::string name;
    std::string localized_name;
    XrActionType type = XR_ACTION_TYPE_BOOLEAN_INPUT;
    std::vector<XrPath> subaction_paths;
    std::vector<Binding> bindings;  // Fixed when the set is attached.
    bool is_bound_to_eyes = false;  // Fixed when the set is attached.
    std::array<ActionState, kSlotCount> states;
};

struct Suggestion {
    std::shared_ptr<Action> action;
    XrPath path = XR_NULL_PATH;
};

struct Space {
    XrReferenceSpaceType reference = XR_REFERENCE_SPACE_TYPE_MAX_ENUM;
    std::shared_ptr<Action> action;
    Slot slot = kAnySlot;
    Pose offset;
};

struct Tracker {
    Side side = kLeft;
    std::uint32_t joint_count = 0;
    std::vector<XrHandTrackingDataSourceEXT> data_sources;
};

struct Swapchain {
    XrSwapchainCreateInfo info{};
    std::shared_ptr<SwapchainImages> images;
    // Images go round in order, so counts of the three calls say where each one is.
    std::uint32_t acquired = 0;
    std::uint32_t waited = 0;
    std::uint32_t released = 0;
};

struct Session {
    XrSessionState state = XR_SESSION_STATE_UNKNOWN;
    bool is_running = false;
    bool is_exiting = false;
    std::optional<bool> reported_worn;
    std::uint64_t frames_waited = 0;
    bool has_begun_frame = false;

    bool has_attached = false;
    std::vector<std::shared_ptr<ActionSet>> sets;
    std::vector<std::shared_ptr<Action>> actions;  // These outlive their handles.
    PerHand<std::map<std::string, XrPath, std::less<>>> suggested_profiles;
    PerHand<XrPath> profiles{};
    XrPath eye_profile = XR_NULL_PATH;
    std::vector<std::uint32_t> top_priorities;  // Indexed by Binding::source.

    [[nodiscard]] bool is_focused() const { return state == XR_SESSION_STATE_FOCUSED; }
};

/// The instance's table of XrPath atoms.
class Paths {
public:
    XrPath add(std::string_view text);
    [[nodiscard]] const std::string& text(XrPath path) const;
    /// Throws ResultError for a path that is not a top-level user path.
    [[nodiscard]] Slot slot_of(XrPath path) const;

private:
    std::deque<std::string> texts_;
    std::map<std::string_view, XrPath> paths_;
};

struct Instance {
    XrInstance handle = XR_NULL_HANDLE;
    XrVersion api_version = 0;
    std::set<std::string, std::less<>> extensions;
    Playhead playhead;
    Paths paths;
    std::deque<XrEventDataBuffer> events;

    Handles<XrActionSet, ActionSet> sets;
    Handles<XrAction, Action> actions;
    std::map<XrPath, std::vector<Suggestion>> suggestions;

    XrSession session_handle = XR_NULL_HANDLE;
    Session session;
    Handles<XrSpace, Space> spaces;
    Handles<XrHandTrackerEXT, Tracker> trackers;
    SwapchainOffer swapchain_offer;
    Handles<XrSwapchain, Swapchain> swapchains;

    std::deque<HapticPulse> pulses;
    std::vector<SubmittedLayer> layers;

    [[nodiscard]] const Quirks& quirks() const { return playhead.quirks(); }
    [[nodiscard]] bool has(std::string_view extension) const { return extensions.contains(extension); }
    [[nodiscard]] bool supports_hands() const {
        return (quirks().hands_by_data_source && has(XR_EXT_HAND_TRACKING_DATA_SOURCE_EXTENSION_NAME)) ||
               (!quirks().system_without_hands &&
                (!quirks().hands_switched_on_late || playhead.has_shown_joints()));
    }
    [[nodiscard]] bool is_version_11() const { return XR_VERSION_MINOR(api_version) >= 1; }

    template <typename Event>
    void queue(const Event& event) {
        std::memcpy(&events.emplace_back(), &event, sizeof event);
    }
};

inline constexpr XrSystemId kSystemId = 1;
inline constexpr std::uint32_t kMaxLayers = XR_MIN_COMPOSITION_LAYERS_SUPPORTED;

// Each of these throws ResultError for a handle that is not live.
Instance& live_instance();
Instance& instance_of(XrInstance handle);
Instance& instance_of_session(XrSession handle);

/// Clears the call counts and the injected failures.
void reset_call_stats();

void require_system(XrSystemId system);
bool is_path_component(std::string_view text);
/// Throws ResultError for a subaction path that the action did not declare.
Slot slot_of(const Instance& instance, const Action& action, XrPath subaction_path);

/// Checks a quad against its swapchain, and notes the image that it shows.
void resolve_quad(const Instance& instance, const XrCompositionLayerQuad& quad, SubmittedLayer& layer);

/// Advances to the next frame, and queues the events that it causes.
void advance_clock(Instance& instance);

Location locate_in_world(const Instance& instance, const Space& space, XrTime time);
/// True for a base space that needs no transform. Samples then pass through bit for bit, even non-finite
/// ones.
bool is_world_origin(const Location& location);

}  // namespace barehand::replay
