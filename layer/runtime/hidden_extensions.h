#pragma once

#include <string_view>

#include "layer/runtime/runtime.h"

// The extensions below the layer differ from those that the app asked for. These calls hide the difference,
// and must do so even while the layer passes everything else through.
namespace barehand::layer {

bool enables(const XrInstanceCreateInfo& info, std::string_view extension);
Extensions extensions_in(const XrInstanceCreateInfo& info);

/// Whether a function comes from an extension that only the layer turned on.
bool is_hidden_function(const Runtime& runtime, std::string_view name);
/// Whether the app must not get an event. If so, the buffer is reset for the next poll, with `chain` as its
/// `next`.
bool drop_hidden_event(const Runtime& runtime, XrEventDataBuffer& event, const void* chain);

// These call the runtime, and answer as if only the app's extensions were enabled.
XrResult poll_event_as_asked(const Runtime& runtime, XrInstance instance, XrEventDataBuffer* event);
XrResult get_properties_as_asked(const Runtime& runtime, XrInstance instance, XrSystemId system,
                                 XrSystemProperties* properties);
XrResult locate_joints_as_asked(const Runtime& runtime, XrHandTrackerEXT tracker,
                                const XrHandJointsLocateInfoEXT* info, XrHandJointLocationsEXT* locations);

/// Takes a struct out of an app's output chain, if `wanted` and it is there, for as long as this lives.
class ScopedUnlink {
public:
    ScopedUnlink(void*& chain, XrStructureType type, bool wanted);
    ScopedUnlink(const ScopedUnlink&) = delete;
    ScopedUnlink& operator=(const ScopedUnlink&) = delete;
    ~ScopedUnlink();

    [[nodiscard]] void* get() const { return taken_; }

private:
    void** link_;
    void* taken_ = nullptr;
};

}  // namespace barehand::layer
