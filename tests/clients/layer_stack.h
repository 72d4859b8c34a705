#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "support/sandbox.h"

namespace barehand::test {

/// Whether this program runs in the Debian 13 root, with Monado started. Ask before a sandbox is made.
bool is_beside_monado();

/// A runtime, and where Khronos's validation layer sits relative to Barehand.
struct LayerStack {
    enum Runtime { kReplay, kMonado };
    enum Validation { kNone, kAbove, kBelow };

    Runtime runtime = kReplay;
    Validation validation = kNone;

    /// With Monado running, both runtimes with validation above and below. Otherwise the replay runtime
    /// alone.
    static std::vector<LayerStack> all();
    static std::vector<LayerStack> all_on_replay();

    [[nodiscard]] std::string name() const;
};

inline void PrintTo(const LayerStack& stack, std::ostream* out) { *out << stack.name(); }

/// A sandbox in which the loader finds the runtime and layers of a LayerStack.
class LayerStackSandbox : public Sandbox {
public:
    LayerStackSandbox(const LayerStack& stack, const std::string& config);

    /// Returns and clears what the validation layer has reported.
    std::string take_validation_errors() const;
};

inline constexpr const char* kValidationLayer = "XR_APILAYER_LUNARG_core_validation";

}  // namespace barehand::test
