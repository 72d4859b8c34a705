#pragma once

#include <openxr/openxr.h>

#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "tools/replay_runtime/control.h"
#include "tools/replay_runtime/convert.h"

// clang-format off
#define BAREHAND_APP_FUNCTIONS(_) \
    _(xrDestroyInstance) _(xrPollEvent) _(xrGetSystem) _(xrStringToPath) _(xrPathToString) \
    _(xrCreateSession) _(xrDestroySession) _(xrBeginSession) _(xrWaitFrame) _(xrBeginFrame) _(xrEndFrame) \
    _(xrCreateReferenceSpace) _(xrCreateActionSpace) _(xrLocateSpace) _(xrLocateSpaces) _(xrLocateSpacesKHR) \
    _(xrCreateActionSet) _(xrCreateAction) _(xrSuggestInteractionProfileBindings) _(xrAttachSessionActionSets) \
    _(xrSyncActions) _(xrGetActionStateBoolean) _(xrGetActionStateFloat) _(xrGetActionStateVector2f) \
    _(xrGetActionStatePose) _(xrGetCurrentInteractionProfile) \
    _(xrCreateHandTrackerEXT) _(xrDestroyHandTrackerEXT) _(xrLocateHandJointsEXT)
// clang-format on

namespace barehand::app {

using replay::Location;

/// An OpenXR call that returned a failure code.
struct CallFailed : std::runtime_error {
    CallFailed(XrResult code, std::string_view function);
    XrResult result;
};

/// Throws CallFailed for a failure code. A success code is returned unchanged.
XrResult check(XrResult result, std::string_view function = "an OpenXR call");

/// A hand as a subaction path, or none for XR_NULL_PATH.
using Subaction = std::optional<Side>;
inline constexpr Subaction kEitherHand;

/// An action and a binding path such as "/user/hand/left/input/trigger/value". A path without a leading
/// slash, such as "trigger/value", stands for that input on both hands.
using Suggestion = std::pair<XrAction, std::string>;

/// A minimal headless OpenXR app, which `replay` and the tests use to drive the layer through the real
/// loader. To run on the replay runtime it needs an Isolation in place. Every method throws CallFailed.
class App {
public:
    App(const std::string& name, XrVersion api_version, std::vector<std::string> extensions,
        const std::string& engine_name = "");
    App(const App&) = delete;
    App& operator=(const App&) = delete;
    ~App();

    /// The instance's function pointers. One that is unavailable is null.
    struct Functions {
#define BAREHAND_MEMBER(name) PFN_##name name = nullptr;
        BAREHAND_APP_FUNCTIONS(BAREHAND_MEMBER)
#undef BAREHAND_MEMBER
    } xr;

    XrInstance instance = XR_NULL_HANDLE;
    XrSystemId system = XR_NULL_SYSTEM_ID;
    XrSession session = XR_NULL_HANDLE;
    XrSpace local = XR_NULL_HANDLE;

    /// The replay runtime's control interface. It throws on any other runtime.
    [[nodiscard]] replay::Control& runtime() const;

    /// Creates and begins a session, and creates the space `local`. `binding` is a graphics binding, if any.
    void start_session(const void* binding = nullptr);
    void destroy_session();

    /// Ends any open frame, then waits for one that shows `frame`, begins it, and polls events.
    void next_frame(const trace::Frame& frame);
    /// The same, but the runtime chooses the frame.
    void next_frame();
    void end_frame(const std::vector<const XrCompositionLayerBaseHeader*>& layers = {});
    /// The display time of the latest frame.
    [[nodiscard]] XrTime time() const { return time_; }
    /// Polls, and returns every event since the previous call.
    std::vector<XrEventDataBuffer> take_events();

    [[nodiscard]] XrPath path(const std::string& text) const;
    [[nodiscard]] XrPath path(Subaction hand) const { return hand ? hand_paths_[*hand] : XR_NULL_PATH; }
    /// The path as a string, which is empty for XR_NULL_PATH.
    [[nodiscard]] std::string text(XrPath path) const;

    XrActionSet make_set(const std::string& name, std::uint32_t priority = 0) const;
    XrAction make_action(XrActionSet set, const std::string& name, XrActionType type,
                         const std::vector<Side>& hands = {kLeft, kRight}) const;
    /// `profile` may leave out "/interaction_profiles/".
    void suggest(std::string_view profile, const std::vector<Suggestion>& bindings,
                 const void* next = nullptr) const;
    void attach(const std::vector<XrActionSet>& sets);
    /// Syncs every attached set.
    XrResult sync() const { return sync(attached_); }
    XrResult sync(const std::vector<XrActiveActionSet>& sets, const void* next = nullptr) const;

    [[nodiscard]] XrActionStateBoolean get_boolean(XrAction action, Subaction hand = kEitherHand) const;
    [[nodiscard]] XrActionStateFloat get_float(XrAction action, Subaction hand = kEitherHand) const;
    [[nodiscard]] XrActionStateVector2f get_vector(XrAction action, Subaction hand = kEitherHand) const;
    [[nodiscard]] bool is_pose_active(XrAction action, Subaction hand = kEitherHand) const;
    /// The hand's current interaction profile, or an empty string if it has none.
    [[nodiscard]] std::string profile(Side side) const;

    XrSpace make_space(XrReferenceSpaceType type, const Pose& offset = {}) const;
    XrSpace make_space(XrAction action, Subaction hand, const Pose& offset = {}) const;
    XrHandTrackerEXT make_tracker(Side side, const void* next = nullptr) const;

    // For both of these, the base space defaults to `local` and the time to time().
    [[nodiscard]] Location locate(XrSpace space, XrSpace base = XR_NULL_HANDLE,
                                  std::optional<XrTime> when = {}) const;
    /// The hand counts as tracked if its wrist is. `next` is appended to the output's structure chain.
    MovingHand locate_hand(XrHandTrackerEXT tracker, XrSpace base = XR_NULL_HANDLE,
                           std::optional<XrTime> when = {}, void* next = nullptr) const;

private:
    void poll();

    replay::Control* runtime_ = nullptr;
    PerHand<XrPath> hand_paths_{};
    std::vector<XrActiveActionSet> attached_;
    std::vector<XrEventDataBuffer> events_;
    XrTime time_ = 0;
    bool is_frame_open_ = false;
};

}  // namespace barehand::app
