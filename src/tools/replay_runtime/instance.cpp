#include <fmt/format.h>
#include <openxr/openxr_reflection.h>

#include "tools/replay_runtime/functions.h"
#include "tools/replay_runtime/state.h"

namespace barehand::replay {
namespace {

// This is deliberately not destroyed at exit, when another thread or a layer's destructor may still call the
// runtime.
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
        the_instance != nullptr ? the_instance->quirks().extensions() : Playhead().quirks().extensions();
    auto name = names.begin();
    for (XrExtensionProperties& extension : two_call_output(names.size(), capacity, count, properties)) {
        put_text(checked(&extension, XR_TYPE_EXTENSION_PROPERTIES).extensionName, *name++);
        extension.extensionVersion = 1;
    }
    return XR_SUCCESS;
}

XrResult xrCreateInstance(const XrInstanceCreateInfo* info, XrInstance* handle) {
    const XrApplicationInfo& app = checked(info, XR_TYPE_INSTANCE_CREATE_INFO).applicationInfo;
    require(!checked_text(app.applicationName).empty(), XR_ERROR_NAME_INVALID);
    require(XR_VERSION_MAJOR(app.apiVersion) == 1 && XR_VERSION_MINOR(app.apiVersion) <= 1,
            XR_ERROR_API_VERSION_UNSUPPORTED);
    require(the_instance == nullptr, XR_ERROR_LIMIT_REACHED);

    auto instance = std::make_unique<Instance>();
    instance->api_version = app.apiVersion;
    const auto offered = instance->quirks().extensions();
    for (const char* name : checked_span(info->enabledExtensionNames, info->enabledExtensionCount)) {
        require(std::count(offered.begin(), offered.end(), &checked(name)) > 0,
                XR_ERROR_EXTENSION_NOT_PRESENT);
        instance->extensions.emplace(name);
    }
    instance->handle =
        std::bit_cast<XrInstance>(instance->quirks().reused_handles ? 1 : fresh_handle_value());
    checked(handle) = instance->handle;
    the_instance = instance.release();
    reset_call_stats();
    return XR_SUCCESS;
}

XrResult xrDestroyInstance(XrInstance handle) {
    delete &instance_of(handle);
    the_instance = nullptr;
    return XR_SUCCESS;
}

XrResult xrGetInstanceProperties(XrInstance handle, XrInstanceProperties* properties) {
    instance_of(handle);
    put_text(checked(properties, XR_TYPE_INSTANCE_PROPERTIES).runtimeName,
             "Barehand replay " BAREHAND_VERSION);
    properties->runtimeVersion = XR_MAKE_VERSION(trace::kFormatVersion, 0, 0);
    return XR_SUCCESS;
}

XrResult xrPollEvent(XrInstance handle, XrEventDataBuffer* event) {
    auto& events = instance_of(handle).events;
    checked(event, XR_TYPE_EVENT_DATA_BUFFER);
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
    buffer[(text.empty() ? unknown : text).copy(&checked(buffer), XR_MAX_RESULT_STRING_SIZE - 1)] = '\0';
    return XR_SUCCESS;
}

XrResult xrStructureTypeToString(XrInstance handle, XrStructureType value, char* buffer) {
    instance_of(handle);
    std::string_view text;
    switch (value) { XR_LIST_ENUM_XrStructureType(BAREHAND_NAME_CASE) }
    const std::string unknown = fmt::format("XR_UNKNOWN_STRUCTURE_TYPE_{}", static_cast<int>(value));
    buffer[(text.empty() ? unknown : text).copy(&checked(buffer), XR_MAX_STRUCTURE_NAME_SIZE - 1)] = '\0';
    return XR_SUCCESS;
}

#undef BAREHAND_NAME_CASE

// The virtual clock is unrelated to the system clock, so every system time converts to the current virtual
// time.
XrResult xrConvertTimespecTimeToTimeKHR(XrInstance handle, const timespec* system_time, XrTime* time) {
    const XrTime now = instance_of(handle).playhead.now();
    checked(system_time);
    checked(time) = now;
    return XR_SUCCESS;
}

XrResult xrConvertTimeToTimespecTimeKHR(XrInstance handle, XrTime time, timespec* system_time) {
    instance_of(handle);
    require(time > 0, XR_ERROR_TIME_INVALID);
    checked(system_time).tv_sec = static_cast<std::time_t>(time / std::nano::den);
    system_time->tv_nsec = static_cast<long>(time % std::nano::den);
    return XR_SUCCESS;
}

}  // namespace barehand::replay
