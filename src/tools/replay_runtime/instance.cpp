#include <fmt/format.h>
#include <openxr/openxr_reflection.h>

#include "tools/replay_runtime/functions.h"
#include "tools/replay_runtime/state.h"

namespace barehand::replay {
namespace {

// Never destroyed at exit, when another thread or a layer's destructor may still call.
Instance* the_instance = nullptr;

}  // namespace

std::uint64_t fresh_handle_value() {
    static std::uint64_t latest = 0x1000;
    return ++latest;
}

Instance& live_instance() {
    require(the_instance != nullptr, XR_ERROR_HANDLE_INVALID);
    return *the_instance;
}

Instance& instance_of(XrInstance handle) {
    require(live_instance().handle == handle, XR_ERROR_HANDLE_INVALID);
    return *the_instance;
}

XrResult xrEnumerateInstanceExtensionProperties(const char* layer, std::uint32_t capacity,
                                                std::uint32_t* count, XrExtensionProperties* properties) {
    require(layer == nullptr || *layer == '\0', XR_ERROR_API_LAYER_NOT_PRESENT);
    const auto names =
        the_instance != nullptr ? the_instance->habits().extensions() : Playhead().habits().extensions();
    auto name = names.begin();
    for (XrExtensionProperties& extension : room_for(names.size(), capacity, count, properties)) {
        put_text(given(&extension, XR_TYPE_EXTENSION_PROPERTIES).extensionName, *name++);
        extension.extensionVersion = 1;
    }
    return XR_SUCCESS;
}

XrResult xrCreateInstance(const XrInstanceCreateInfo* info, XrInstance* handle) {
    const XrApplicationInfo& app = given(info, XR_TYPE_INSTANCE_CREATE_INFO).applicationInfo;
    require(!given_text(app.applicationName).empty(), XR_ERROR_NAME_INVALID);
    require(XR_VERSION_MAJOR(app.apiVersion) == 1 && XR_VERSION_MINOR(app.apiVersion) <= 1,
            XR_ERROR_API_VERSION_UNSUPPORTED);
    require(the_instance == nullptr, XR_ERROR_LIMIT_REACHED);

    auto instance = std::make_unique<Instance>();
    instance->api_version = app.apiVersion;
    const auto offered = instance->habits().extensions();
    for (const char* name : given_list(info->enabledExtensionNames, info->enabledExtensionCount)) {
        require(std::count(offered.begin(), offered.end(), &given(name)) > 0, XR_ERROR_EXTENSION_NOT_PRESENT);
        instance->extensions.emplace(name);
    }
    instance->handle =
        std::bit_cast<XrInstance>(instance->habits().reused_handles ? 1 : fresh_handle_value());
    given(handle) = instance->handle;
    the_instance = instance.release();
    reset_tallies();
    return XR_SUCCESS;
}

XrResult xrDestroyInstance(XrInstance handle) {
    delete &instance_of(handle);
    the_instance = nullptr;
    return XR_SUCCESS;
}

XrResult xrGetInstanceProperties(XrInstance handle, XrInstanceProperties* properties) {
    instance_of(handle);
    put_text(given(properties, XR_TYPE_INSTANCE_PROPERTIES).runtimeName, "Barehand replay " BAREHAND_VERSION);
    properties->runtimeVersion = XR_MAKE_VERSION(trace::kFormatVersion, 0, 0);
    return XR_SUCCESS;
}

XrResult xrPollEvent(XrInstance handle, XrEventDataBuffer* event) {
    auto& events = instance_of(handle).events;
    given(event, XR_TYPE_EVENT_DATA_BUFFER);
    if (events.empty()) {
        return XR_EVENT_UNAVAILABLE;
    }
    *event = events.front();
    events.pop_front();
    return XR_SUCCESS;
}

#define BAREHAND_NAME_CASE(name, number) \
    case name:                           \
        text = #name;                    \
        break;

XrResult xrResultToString(XrInstance handle, XrResult value, char* buffer) {
    instance_of(handle);
    std::string_view text;
    switch (value) { XR_LIST_ENUM_XrResult(BAREHAND_NAME_CASE) }
    const std::string unknown =
        fmt::format("XR_UNKNOWN_{}_{}", XR_FAILED(value) ? "FAILURE" : "SUCCESS", static_cast<int>(value));
    buffer[(text.empty() ? unknown : text).copy(&given(buffer), XR_MAX_RESULT_STRING_SIZE - 1)] = '\0';
    return XR_SUCCESS;
}

XrResult xrStructureTypeToString(XrInstance handle, XrStructureType value, char* buffer) {
    instance_of(handle);
    std::string_view text;
    switch (value) { XR_LIST_ENUM_XrStructureType(BAREHAND_NAME_CASE) }
    const std::string unknown = fmt::format("XR_UNKNOWN_STRUCTURE_TYPE_{}", static_cast<int>(value));
    buffer[(text.empty() ? unknown : text).copy(&given(buffer), XR_MAX_STRUCTURE_NAME_SIZE - 1)] = '\0';
    return XR_SUCCESS;
}

#undef BAREHAND_NAME_CASE

// The virtual clock has no tie to the system's, so whatever time that shows is the present.
XrResult xrConvertTimespecTimeToTimeKHR(XrInstance handle, const timespec* system_time, XrTime* time) {
    const XrTime now = instance_of(handle).playhead.now();
    given(system_time);
    given(time) = now;
    return XR_SUCCESS;
}

XrResult xrConvertTimeToTimespecTimeKHR(XrInstance handle, XrTime time, timespec* system_time) {
    instance_of(handle);
    require(time > 0, XR_ERROR_TIME_INVALID);
    given(system_time).tv_sec = static_cast<std::time_t>(time / std::nano::den);
    system_time->tv_nsec = static_cast<long>(time % std::nano::den);
    return XR_SUCCESS;
}

}  // namespace barehand::replay
