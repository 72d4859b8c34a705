#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "support/sandbox.h"

namespace barehand::test {

/// Whether this program runs in the Debian 13 root, with Monado started. Ask before a sandbox is made.
bool is_beside_monado();

/// A runtime, and where Khronos's validation layer stands.
struct Venue {
    enum Runtime { kReplay, kMonado };
    enum Validation { kNone, kAbove, kBelow };

    Runtime runtime = kReplay;
    Validation validation = kNone;

    /// Beside Monado, both runtimes with both places. Elsewhere the replay runtime alone.
    static std::vector<Venue> all();
    static std::vector<Venue> all_on_replay();

    [[nodiscard]] std::string name() const;
};

inline void PrintTo(const Venue& venue, std::ostream* out) { *out << venue.name(); }

/// A sandbox in which the loader finds a venue's runtime and layers.
class VenueSandbox : public Sandbox {
public:
    VenueSandbox(const Venue& venue, const std::string& config);

    /// What the validation layer has reported, which is then forgotten.
    std::string take_complaints() const;
};

inline constexpr const char* kValidationLayer = "XR_APILAYER_LUNARG_core_validation";

}  // namespace barehand::test
