#pragma once

#include <openxr/openxr.h>

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "trace/trace_frame.h"

// The replay runtime's private side door, for programs that are built together with it.
namespace barehand::replay {

/// Names a trace to play. Without it, frames come through Control.
inline constexpr const char* kTraceVariable = "BAREHAND_REPLAY_TRACE";
/// Habits, separated by commas, in addition to those in the trace's header.
inline constexpr const char* kHabitsVariable = "BAREHAND_REPLAY_HABITS";

/// A call to start or stop a vibration, whether or not a controller was there to feel it.
struct HapticPulse {
    XrAction action = XR_NULL_HANDLE;
    XrPath subaction_path = XR_NULL_PATH;
    PerHand<bool> felt{};  // by a real controller
    bool is_stop = false;
    float amplitude = 0;
    XrDuration duration = 0;
};

struct SubmittedLayer {
    XrStructureType type = XR_TYPE_UNKNOWN;
    XrSpace space = XR_NULL_HANDLE;
    PerHand<Pose> poses;  // in `space`; only a projection layer has a second
    std::optional<Pose> space_in_world;
};

/// Lives as long as its instance, and may be called from any thread.
class Control {
public:
    /// The next xrWaitFrame shows this frame; without one it holds the last and lets a period pass. A frame
    /// whose `t` is not ahead of the clock comes one period from now, and later frames keep their distance.
    virtual void push(const trace::Frame& frame) = 0;
    /// Does what xrWaitFrame does to the clock, for apps that never call it.
    virtual void advance() = 0;
    [[nodiscard]] virtual trace::Frame frame() const = 0;
    [[nodiscard]] virtual XrTime now() const = 0;

    /// How often a function, such as "xrLocateSpace", has reached the runtime. No name counts them all.
    [[nodiscard]] virtual std::uint64_t calls(std::string_view function = {}) const = 0;
    /// The next calls of a function return `result`. A failure code is all that they do; a success code, such
    /// as XR_SESSION_LOSS_PENDING, takes the place of XR_SUCCESS.
    virtual void fail(std::string_view function, XrResult result, int times = 1) = 0;

    /// A space that stays in the world, made behind any layer's back, as an anchor's is.
    virtual XrSpace make_anchor(const Pose& pose) = 0;

    /// The latest 256.
    [[nodiscard]] virtual std::vector<HapticPulse> pulses() const = 0;
    /// Those of the latest xrEndFrame.
    [[nodiscard]] virtual std::vector<SubmittedLayer> layers() const = 0;
    /// Includes what a layer has added.
    [[nodiscard]] virtual bool is_enabled(std::string_view extension) const = 0;

protected:
    ~Control() = default;
};

/// Ask xrGetInstanceProcAddr for it.
inline constexpr const char* kGetControlName = "xrGetReplayControlBAREHAND";
using GetControl = XrResult(XRAPI_PTR*)(XrInstance instance, Control** control);

}  // namespace barehand::replay
