#include "tools/cli/app/app.h"

#include <fmt/format.h>
#include <openxr/openxr_reflection.h>

#include <algorithm>

namespace barehand::app {
namespace {

std::string name_of_result(XrResult result) {
    switch (result) {
#define BAREHAND_RESULT_CASE(name, number) \
    case name:                             \
        return #name;
        XR_LIST_ENUM_XrResult(BAREHAND_RESULT_CASE)
#undef BAREHAND_RESULT_CASE
    }
    return std::to_string(result);
}

/// Gets a function through the loader, as any app would. Returns null if it is unavailable.
template <typename Function>
Function look_up(XrInstance instance, const char* name) {
    PFN_xrVoidFunction function = nullptr;
    return XR_SUCCEEDED(xrGetInstanceProcAddr(instance, name, &function))
               ? reinterpret_cast<Function>(function)
               : nullptr;
}

}  // namespace

CallFailed::CallFailed(XrResult code, std::string_view function)
    : std::runtime_error(fmt::format("{} failed with {}", function, name_of_result(code))), result(code) {}

XrResult check(XrResult result, std::string_view function) {
    if (XR_FAILED(result)) {
        throw CallFailed(result, function);
    }
    return result;
}

App::App(const std::string& name, XrVersion api_version, std::vector<std::string> extensions,
         const std::string& engine_name) {
    extensions.emplace_back(XR_MND_HEADLESS_EXTENSION_NAME);
    std::vector<const char*> names(extensions.size());
    std::transform(extensions.begin(), extensions.end(), names.begin(),
                   [](const auto& text) { return text.c_str(); });
    XrInstanceCreateInfo info{XR_TYPE_INSTANCE_CREATE_INFO};
    name.copy(info.applicationInfo.applicationName, XR_MAX_APPLICATION_NAME_SIZE - 1);
    engine_name.copy(info.applicationInfo.engineName, XR_MAX_ENGINE_NAME_SIZE - 1);
    info.applicationInfo.apiVersion = api_version;
    info.enabledExtensionCount = static_cast<std::uint32_t>(names.size());
    info.enabledExtensionNames = names.data();
    check(look_up<PFN_xrCreateInstance>(XR_NULL_HANDLE, "xrCreateInstance")(&info, &instance),
          "xrCreateInstance");

#define BAREHAND_LOOK_UP(function) xr.function = look_up<PFN_##function>(instance, #function);
    BAREHAND_APP_FUNCTIONS(BAREHAND_LOOK_UP)
#undef BAREHAND_LOOK_UP

    if (const auto get_control = look_up<replay::GetControl>(instance, replay::kGetControlName)) {
        check(get_control(instance, &runtime_), replay::kGetControlName);
        time_ = runtime_->now();
    }
    const XrSystemGetInfo wanted{XR_TYPE_SYSTEM_GET_INFO, nullptr, XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY};
    check(xr.xrGetSystem(instance, &wanted, &system), "xrGetSystem");
    hand_paths_ = {path(replay::kHandPaths[kLeft]), path(replay::kHandPaths[kRight])};
}

replay::Control& App::runtime() const {
    check(runtime_ != nullptr ? XR_SUCCESS : XR_ERROR_FUNCTION_UNSUPPORTED, replay::kGetControlName);
    return *runtime_;
}

App::~App() {
    if (instance != XR_NULL_HANDLE) {
        xr.xrDestroyInstance(instance);
    }
}

void App::start_session(const void* binding) {
    const XrSessionCreateInfo info{XR_TYPE_SESSION_CREATE_INFO, binding, 0, system};
    check(xr.xrCreateSession(instance, &info, &session), "xrCreateSession");
    poll();
    const XrSessionBeginInfo begin{XR_TYPE_SESSION_BEGIN_INFO, nullptr,
                                   XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO};
    check(xr.xrBeginSession(session, &begin), "xrBeginSession");
    poll();
    local = make_space(XR_REFERENCE_SPACE_TYPE_LOCAL);
}

void App::destroy_session() {
    check(xr.xrDestroySession(session), "xrDestroySession");
    session = XR_NULL_HANDLE;
    local = XR_NULL_HANDLE;
    is_frame_open_ = false;
}

void App::next_frame(const trace::Frame& frame) {
    runtime().push(frame);
    next_frame();
}

void App::next_frame() {
    if (is_frame_open_) {
        end_frame();
    }
    XrFrameState state{XR_TYPE_FRAME_STATE};
    check(xr.xrWaitFrame(session, nullptr, &state), "xrWaitFrame");
    time_ = state.predictedDisplayTime > 0 ? state.predictedDisplayTime : runtime().now();
    check(xr.xrBeginFrame(session, nullptr), "xrBeginFrame");
    is_frame_open_ = true;
    poll();
}

void App::end_frame(const std::vector<const XrCompositionLayerBaseHeader*>& layers) {
    const XrFrameEndInfo info{XR_TYPE_FRAME_END_INFO,
                              nullptr,
                              time_,
                              XR_ENVIRONMENT_BLEND_MODE_OPAQUE,
                              static_cast<std::uint32_t>(layers.size()),
                              layers.data()};
    is_frame_open_ = false;
    check(xr.xrEndFrame(session, &info), "xrEndFrame");
}

void App::poll() {
    for (;;) {
        XrEventDataBuffer event{XR_TYPE_EVENT_DATA_BUFFER};
        if (check(xr.xrPollEvent(instance, &event), "xrPollEvent") == XR_EVENT_UNAVAILABLE) {
            return;
        }
        events_.push_back(event);
    }
}

std::vector<XrEventDataBuffer> App::take_events() {
    poll();
    return std::exchange(events_, {});
}

XrPath App::path(const std::string& text) const {
    XrPath result = XR_NULL_PATH;
    check(xr.xrStringToPath(instance, text.c_str(), &result), "xrStringToPath");
    return result;
}

std::string App::text(XrPath path) const {
    std::array<char, XR_MAX_PATH_LENGTH> buffer{};
    std::uint32_t length = 0;
    if (path != XR_NULL_PATH) {
        check(xr.xrPathToString(instance, path, XR_MAX_PATH_LENGTH, &length, buffer.data()),
              "xrPathToString");
    }
    return buffer.data();
}

XrSpace App::make_space(XrReferenceSpaceType type, const Pose& offset) const {
    const XrReferenceSpaceCreateInfo info{XR_TYPE_REFERENCE_SPACE_CREATE_INFO, nullptr, type,
                                          replay::to_xr(offset)};
    XrSpace space = XR_NULL_HANDLE;
    check(xr.xrCreateReferenceSpace(session, &info, &space), "xrCreateReferenceSpace");
    return space;
}

XrHandTrackerEXT App::make_tracker(Side side, const void* next) const {
    const XrHandTrackerCreateInfoEXT info{XR_TYPE_HAND_TRACKER_CREATE_INFO_EXT, next,
                                          side == kLeft ? XR_HAND_LEFT_EXT : XR_HAND_RIGHT_EXT,
                                          XR_HAND_JOINT_SET_DEFAULT_EXT};
    XrHandTrackerEXT tracker = XR_NULL_HANDLE;
    check(xr.xrCreateHandTrackerEXT != nullptr ? xr.xrCreateHandTrackerEXT(session, &info, &tracker)
                                               : XR_ERROR_FUNCTION_UNSUPPORTED,
          "xrCreateHandTrackerEXT");
    return tracker;
}

Location App::locate(XrSpace space, XrSpace base, std::optional<XrTime> when) const {
    XrSpaceVelocity velocity{XR_TYPE_SPACE_VELOCITY};
    XrSpaceLocation location{XR_TYPE_SPACE_LOCATION, &velocity};
    check(xr.xrLocateSpace(space, base != XR_NULL_HANDLE ? base : local, when.value_or(time_), &location),
          "xrLocateSpace");
    return {{replay::from_xr(location.pose),
             {replay::from_xr(velocity.linearVelocity), replay::from_xr(velocity.angularVelocity)}},
            location.locationFlags,
            velocity.velocityFlags};
}

MovingHand App::locate_hand(XrHandTrackerEXT tracker, XrSpace base, std::optional<XrTime> when,
                            void* next) const {
    std::array<XrHandJointLocationEXT, kJointCount> joints{};
    std::array<XrHandJointVelocityEXT, kJointCount> speeds{};
    speeds.fill({replay::kVelocityValid});  // Khronos's validation layer rejects zero flags here.
    XrHandJointVelocitiesEXT velocities{XR_TYPE_HAND_JOINT_VELOCITIES_EXT, next, kJointCount, speeds.data()};
    XrHandJointLocationsEXT locations{XR_TYPE_HAND_JOINT_LOCATIONS_EXT, &velocities, XR_FALSE, kJointCount,
                                      joints.data()};
    const XrHandJointsLocateInfoEXT info{XR_TYPE_HAND_JOINTS_LOCATE_INFO_EXT, nullptr,
                                         base != XR_NULL_HANDLE ? base : local, when.value_or(time_)};
    check(xr.xrLocateHandJointsEXT(tracker, &info, &locations), "xrLocateHandJointsEXT");
    MovingHand hand;
    hand.active = locations.isActive != XR_FALSE;
    hand.tracked =
        hand.active && (joints[kWrist].locationFlags & replay::kPoseTracked) == replay::kPoseTracked;
    for (std::size_t index = 0; hand.active && index < kJointCount; ++index) {
        hand.joints[index] = {replay::from_xr(joints[index].pose), joints[index].radius};
        hand.velocities[index] = {replay::from_xr(speeds[index].linearVelocity),
                                  replay::from_xr(speeds[index].angularVelocity)};
    }
    return hand;
}

}  // namespace barehand::app
