// The runtime's boundary: loader negotiation, xrGetInstanceProcAddr, and the wrapper around every call.
#include <fmt/format.h>
#include <openxr/openxr_loader_negotiation.h>

#include <cstdio>
#include <mutex>
#include <stdexcept>
#include <utility>

#include "platform/log.h"
#include "tools/replay_runtime/functions.h"
#include "tools/replay_runtime/state.h"

namespace barehand::replay {
namespace {

constexpr std::string_view kNoInstance = "no instance";
constexpr std::string_view kCore = "1.0";
constexpr std::string_view kVersion11 = "1.1";

/// One function's call count, and what a test has injected through Control.
struct CallStats {
    std::uint64_t calls = 0;
    int failures_left = 0;
    XrResult failure = XR_SUCCESS;
    std::function<void()> before_next_call;
};

std::mutex runtime_mutex;

/// Wraps an entry point: it takes the lock, counts the call, applies injected failures and turns exceptions
/// into results.
template <auto Function>
struct Entry;

template <typename... Arguments, XrResult (*Function)(Arguments...)>
struct Entry<Function> {
    static inline CallStats stats;

    static XrResult XRAPI_CALL call(Arguments... arguments) {
        std::unique_lock lock(runtime_mutex);
        if (stats.before_next_call) {
            const std::function<void()> work = std::exchange(stats.before_next_call, nullptr);
            lock.unlock();
            work();
            lock.lock();
        }
        ++stats.calls;
        const XrResult forced = stats.failures_left > 0 ? (--stats.failures_left, stats.failure) : XR_SUCCESS;
        try {
            const XrResult result =
                XR_FAILED(forced) || forced == XR_TIMEOUT_EXPIRED ? forced : Function(arguments...);
            return result == XR_SUCCESS ? forced : result;
        } catch (const ResultError& error) {
            return error.result;
        } catch (const std::exception& failure) {
            std::fprintf(stderr, "barehand replay runtime: error: %s\n",
                         platform::printable(failure.what()).c_str());
            return XR_ERROR_RUNTIME_FAILURE;
        }
    }
};

/// One row of the function table. `needs` is the OpenXR version or extension that provides the function.
struct FunctionEntry {
    std::string_view name;
    std::string_view needs;
    PFN_xrVoidFunction function;
    CallStats* stats;
};

#define BAREHAND_LIST(name, needs)                                                        \
    FunctionEntry{#name, needs, reinterpret_cast<PFN_xrVoidFunction>(&Entry<name>::call), \
                  &Entry<name>::stats},
const std::array kFunctionTable{BAREHAND_REPLAY_FUNCTIONS(BAREHAND_LIST)};
#undef BAREHAND_LIST

const FunctionEntry* find_function(std::string_view name) {
    const auto found = std::find_if(kFunctionTable.begin(), kFunctionTable.end(),
                                    [&](const FunctionEntry& row) { return row.name == name; });
    return found == kFunctionTable.end() ? nullptr : &*found;
}

CallStats& stats_of(std::string_view name) {
    const FunctionEntry* row = find_function(name);
    if (row == nullptr) {
        throw std::invalid_argument(fmt::format("the replay runtime has no function {}", name));
    }
    return *row->stats;
}

class LockedControl final : public Control {
public:
    void push(const trace::Frame& frame) override {
        const std::lock_guard lock(runtime_mutex);
        live_instance().playhead.push(frame);
    }
    void advance() override {
        const std::lock_guard lock(runtime_mutex);
        advance_clock(live_instance());
    }
    [[nodiscard]] trace::Frame frame() const override {
        const std::lock_guard lock(runtime_mutex);
        return live_instance().playhead.latest().frame;
    }
    [[nodiscard]] XrTime now() const override {
        const std::lock_guard lock(runtime_mutex);
        return live_instance().playhead.now();
    }
    [[nodiscard]] std::uint64_t calls(std::string_view function) const override {
        const std::lock_guard lock(runtime_mutex);
        if (!function.empty()) {
            return stats_of(function).calls;
        }
        std::uint64_t total = 0;
        for (const FunctionEntry& row : kFunctionTable) {
            total += row.stats->calls;
        }
        return total;
    }
    void fail(std::string_view function, XrResult result, int times) override {
        const std::lock_guard lock(runtime_mutex);
        CallStats& stats = stats_of(function);
        stats.failure = result;
        stats.failures_left = times;
    }
    void before_next_call(std::string_view function, std::function<void()> work) override {
        const std::lock_guard lock(runtime_mutex);
        stats_of(function).before_next_call = std::move(work);
    }
    XrSpace make_anchor(const Pose& pose) override {
        const std::lock_guard lock(runtime_mutex);
        return live_instance().spaces.add({.reference = XR_REFERENCE_SPACE_TYPE_STAGE, .offset = pose},
                                          false);
    }
    void offer_swapchains(SwapchainOffer offer) override {
        const std::lock_guard lock(runtime_mutex);
        live_instance().swapchain_offer = std::move(offer);
    }
    [[nodiscard]] std::vector<HapticPulse> pulses() const override {
        const std::lock_guard lock(runtime_mutex);
        return {live_instance().pulses.begin(), live_instance().pulses.end()};
    }
    [[nodiscard]] std::vector<SubmittedLayer> layers() const override {
        const std::lock_guard lock(runtime_mutex);
        return live_instance().layers;
    }
    [[nodiscard]] bool is_enabled(std::string_view extension) const override {
        const std::lock_guard lock(runtime_mutex);
        return live_instance().has(extension);
    }
};

XrResult get_control(XrInstance instance, Control** control) {
    static LockedControl only;
    instance_of(instance);
    checked(control) = &only;
    return XR_SUCCESS;
}

XrResult look_up(XrInstance handle, const char* name, PFN_xrVoidFunction* function) {
    checked(function) = nullptr;
    const FunctionEntry* row = find_function(&checked(name));
    if (handle == XR_NULL_HANDLE) {
        require(row != nullptr && row->needs == kNoInstance, XR_ERROR_HANDLE_INVALID);
        *function = row->function;
        return XR_SUCCESS;
    }
    const Instance& instance = instance_of(handle);
    if (name == std::string_view("xrGetInstanceProcAddr")) {
        *function = reinterpret_cast<PFN_xrVoidFunction>(&Entry<look_up>::call);
    } else if (name == std::string_view(kGetControlName)) {
        *function = reinterpret_cast<PFN_xrVoidFunction>(&Entry<get_control>::call);
    } else if (row != nullptr &&
               (row->needs == kCore || row->needs == kNoInstance ||
                (row->needs == kVersion11 && instance.is_version_11()) || instance.has(row->needs))) {
        *function = row->function;
    }
    return *function != nullptr ? XR_SUCCESS : XR_ERROR_FUNCTION_UNSUPPORTED;
}

}  // namespace

void reset_call_stats() {
    for (const FunctionEntry& row : kFunctionTable) {
        *row.stats = {};
    }
}

}  // namespace barehand::replay

extern "C" BAREHAND_EXPORT XrResult XRAPI_CALL
xrNegotiateLoaderRuntimeInterface(const XrNegotiateLoaderInfo* loader, XrNegotiateRuntimeRequest* request) {
    if (loader == nullptr || request == nullptr ||
        loader->structType != XR_LOADER_INTERFACE_STRUCT_LOADER_INFO ||
        request->structType != XR_LOADER_INTERFACE_STRUCT_RUNTIME_REQUEST ||
        loader->minInterfaceVersion > XR_CURRENT_LOADER_RUNTIME_VERSION ||
        loader->maxInterfaceVersion < XR_CURRENT_LOADER_RUNTIME_VERSION) {
        return XR_ERROR_INITIALIZATION_FAILED;
    }
    request->runtimeInterfaceVersion = XR_CURRENT_LOADER_RUNTIME_VERSION;
    request->runtimeApiVersion = XR_CURRENT_API_VERSION;
    request->getInstanceProcAddr = &barehand::replay::Entry<barehand::replay::look_up>::call;
    return XR_SUCCESS;
}
