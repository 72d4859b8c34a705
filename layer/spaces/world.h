#pragma once

#include <array>
#include <optional>

#include "layer/runtime/runtime.h"
#include "layer/spaces/fixed_spaces.h"

namespace barehand::layer {

/// Where the origin of the runtime's reference space lies in the world. It is the identity until a recentre.
struct ReferenceOrigin {
    Pose before_change;
    Pose after_change;
    XrTime change_time = 0;

    [[nodiscard]] const Pose& at(XrTime time) const {
        return time >= change_time ? after_change : before_change;
    }
};

/// The one world-locked space in which hands are filtered. It stays put when the user recentres.
class World {
public:
    World(const Runtime& runtime, XrSession session);

    void destroy_handles() const;

    /// Null if the runtime would not make it.
    [[nodiscard]] XrSpace reference_space() const { return space_; }
    [[nodiscard]] const ReferenceOrigin& origin() const { return origin_; }

    /// Asks the runtime, given where the reference space lies at that time. Any thread may call this.
    XrResult locate_uncached(XrSpace space, XrTime time, const Pose& origin, Located& located) const;
    /// Asks the runtime, at most once for each space and time until the cache is cleared.
    XrResult locate(XrSpace space, XrTime time, Located& located);
    /// The same for a world-locked space, for which the runtime is asked less often.
    XrResult locate_fixed(XrSpace space, XrTime time, Located& located);
    void clear_cache() { cached_count_ = 0; }
    /// Call when a space is destroyed, since its handle may be used again.
    void forget_spaces();

    void expect_change(const XrEventDataReferenceSpaceChangePending& change);
    /// Call once a step, before anything else is located.
    std::optional<Pose> locate_head(XrTime time);

private:
    struct Cached {
        XrSpace space = XR_NULL_HANDLE;
        XrTime time = 0;
        Located located;
    };

    const Runtime& runtime_;
    XrReferenceSpaceType type_ = XR_REFERENCE_SPACE_TYPE_LOCAL;
    XrSpace space_ = XR_NULL_HANDLE;
    XrSpace view_ = XR_NULL_HANDLE;
    ReferenceOrigin origin_;
    bool change_unmeasured_ = false;  // the runtime did not say how far the origin moved
    std::optional<Pose> last_head_;
    std::array<Cached, 8> cache_;
    std::size_t cached_count_ = 0;
    FixedSpaces fixed_;
};

}  // namespace barehand::layer
