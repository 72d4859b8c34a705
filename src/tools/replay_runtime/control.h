#pragma once

#include <openxr/openxr.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "trace/trace_frame.h"

// A private interface through which Barehand's own commands and tests drive the replay runtime.
namespace barehand::replay {

/// Names a trace to play. Without it, frames come through Control.
inline constexpr const char* kTraceVariable = "BAREHAND_REPLAY_TRACE";
/// Names runtime quirks, separated by commas, in addition to those in the trace's header.
inline constexpr const char* kQuirksVariable = "BAREHAND_REPLAY_HABITS";

/// A call to start or stop a vibration. It is recorded even if no controller was active.
struct HapticPulse {
    XrAction action = XR_NULL_HANDLE;
    XrPath subaction_path = XR_NULL_PATH;
    PerHand<bool> felt{};  // Whether a real controller received it.
    bool is_stop = false;
    float amplitude = 0;
    XrDuration duration = 0;
};

/// One swapchain's images. The runtime knows no graphics API, so a test makes them on its own device.
class SwapchainImages {
public:
    static constexpr std::uint32_t kCount = 3;

    virtual ~SwapchainImages() = default;
    /// Fills in an array of kCount structures, which are of the graphics API's own type.
    virtual void list(XrSwapchainImageBaseHeader* images) const = 0;
};

struct SwapchainOffer {
    std::vector<std::int64_t> formats;
    std::function<std::shared_ptr<SwapchainImages>(const XrSwapchainCreateInfo&)> make_images;
};

/// A composition layer that reached xrEndFrame.
struct SubmittedLayer {
    XrStructureType type = XR_TYPE_UNKNOWN;
    XrSpace space = XR_NULL_HANDLE;
    PerHand<Pose> poses;  // In `space`. Only a projection layer has a second pose.
    std::optional<Pose> space_in_world;

    // Only for a quad that has a swapchain.
    XrCompositionLayerQuad quad{};
    std::shared_ptr<SwapchainImages> images;
    std::uint32_t image = 0;  // The one that was released last.
};

/// Feeds frames to the runtime, injects failures and reports what reached it. It is valid for as long as its
/// instance, and may be called from any thread.
class Control {
public:
    /// Sets the frame that the next xrWaitFrame shows. Without one, xrWaitFrame repeats the last frame and
    /// advances the clock by a period. If `t` is not ahead of the clock, the frame is shown one period from
    /// now, and later frames are shifted by the same amount.
    virtual void push(const trace::Frame& frame) = 0;
    /// Advances the clock as xrWaitFrame does, for apps that never call it.
    virtual void advance() = 0;
    [[nodiscard]] virtual trace::Frame frame() const = 0;
    [[nodiscard]] virtual XrTime now() const = 0;

    /// How many calls of a function, such as "xrLocateSpace", have reached the runtime. Without a name,
    /// counts the calls of all functions.
    [[nodiscard]] virtual std::uint64_t calls(std::string_view function = {}) const = 0;
    /// Makes the next `times` calls of a function return `result`. With a failure code or a timeout, the call
    /// does nothing else. With another success code, such as XR_SESSION_LOSS_PENDING, it runs and that code
    /// replaces XR_SUCCESS.
    virtual void fail(std::string_view function, XrResult result, int times = 1) = 0;
    /// Runs `work` at the start of the next call of a function, on the caller's thread. The call blocks
    /// meanwhile, but other threads can use the runtime.
    virtual void before_next_call(std::string_view function, std::function<void()> work) = 0;

    /// Creates a world-fixed space that no API layer sees being created, like a spatial anchor's.
    virtual XrSpace make_anchor(const Pose& pose) = 0;

    /// Lets sessions make swapchains. Until then they have no formats, as a headless one has none.
    virtual void offer_swapchains(SwapchainOffer offer) = 0;

    /// The latest 256 haptic calls.
    [[nodiscard]] virtual std::vector<HapticPulse> pulses() const = 0;
    /// The composition layers of the latest xrEndFrame.
    [[nodiscard]] virtual std::vector<SubmittedLayer> layers() const = 0;
    /// Whether the extension was enabled, by the app or by an API layer.
    [[nodiscard]] virtual bool is_enabled(std::string_view extension) const = 0;

protected:
    ~Control() = default;
};

/// The name to pass to xrGetInstanceProcAddr to get a GetControl function.
inline constexpr const char* kGetControlName = "xrGetReplayControlBAREHAND";
using GetControl = XrResult(XRAPI_PTR*)(XrInstance instance, Control** control);

}  // namespace barehand::replay
