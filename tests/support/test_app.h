#pragma once

#include <functional>
#include <string>
#include <vector>

#include "support/sandbox.h"
#include "tools/cli/app/app.h"
#include "tools/simulator/story.h"

namespace barehand::test {

using app::check;
using app::kEitherHand;
using app::Location;

inline constexpr auto kBoolean = XR_ACTION_TYPE_BOOLEAN_INPUT;
inline constexpr auto kFloat = XR_ACTION_TYPE_FLOAT_INPUT;
inline constexpr auto kVector = XR_ACTION_TYPE_VECTOR2F_INPUT;
inline constexpr auto kPose = XR_ACTION_TYPE_POSE_INPUT;
inline constexpr auto kHaptic = XR_ACTION_TYPE_VIBRATION_OUTPUT;

inline const std::string kTouch = "/interaction_profiles/oculus/touch_controller";
inline const std::string kSimple = "/interaction_profiles/khr/simple_controller";
inline const std::string kValveIndex = "/interaction_profiles/valve/index_controller";
inline const std::string kVive = "/interaction_profiles/htc/vive_controller";
inline const std::string kMicrosoftMotion = "/interaction_profiles/microsoft/motion_controller";

/// An app in a sandbox, through the real loader. It has all of app::App's methods, and the loader's own xr
/// functions take its handles.
///
///     TestApp app;
///     const XrAction grab = app.bind(kFloat, "squeeze/value");
///     app.attach_bound();
///     app.hold(kRight, sim::fist());
///     EXPECT_GT(app.get_float(grab, kRight).currentState, 0.9F);
class TestApp : public Sandbox, public app::App {
public:
    using EachFrame = std::function<void(const trace::Frame&)>;

    explicit TestApp(const Options& options = {});

    /// Makes an action for both hands, in `set` or a common one, and notes its binding (see app::Suggestion).
    XrAction bind(XrActionType type, const std::string& input, const std::string& profile = kTouch,
                  XrActionSet set = XR_NULL_HANDLE);
    /// Notes another binding.
    void bind(XrAction action, const std::string& input, const std::string& profile = kTouch);
    /// Suggests what was noted, and attaches the sets that bind() made actions in.
    void attach_bound();

    /// Shows a frame, and syncs every attached set.
    XrResult step(const trace::Frame& frame);
    /// Steps through a story, calling `each` after every sync. Stories follow on from each other in time.
    void play(const sim::Story& story, const EachFrame& each = {});
    /// Takes one hand to a shape from the one that hold() last gave it, and keeps it there. The other hand,
    /// if hold() has shown it, stays as it is.
    void hold(Side side, const sim::Shape& shape, double seconds = 0.5, const EachFrame& each = {});

    /// Takes all events, and returns those of one type.
    template <typename Event>
    std::vector<Event> take_events_of(XrStructureType type) {
        std::vector<Event> events;
        for (const XrEventDataBuffer& event : take_events()) {
            if (event.type == type) {
                events.push_back(reinterpret_cast<const Event&>(event));
            }
        }
        return events;
    }
    std::size_t count_events(XrStructureType type) {
        return take_events_of<XrEventDataBaseHeader>(type).size();
    }

    [[nodiscard]] std::vector<std::string> bound_sources(XrAction action) const;
    [[nodiscard]] std::string source_name(const std::string& source,
                                          XrInputSourceLocalizedNameFlags parts = 7) const;
    XrResult vibrate(XrAction action, app::Subaction hand, float amplitude = 1);

private:
    XrActionSet common_set_ = XR_NULL_HANDLE;
    std::vector<XrActionSet> bound_sets_;
    std::map<std::string, std::vector<app::Suggestion>> bindings_;
    int actions_made_ = 0;
    PerHand<std::optional<sim::Shape>> held_shapes_;
};

/// The result that a call of the app's fails with, or XR_SUCCESS.
XrResult result_of(const std::function<void()>& call);

/// Loaders before 1.1 refuse an app that asks for 1.1.
bool loader_has_version_11();

}  // namespace barehand::test
