#pragma once

#include <map>
#include <mutex>

#include "core/pipeline/timeline.h"
#include "layer/spaces/app_space.h"
#include "layer/spaces/world.h"

namespace barehand::layer {

/// All that is needed to locate the app's spaces, as the input side left it after its last step and sync. The
/// render thread reads this and nothing else. Its mutex is held only to copy values in or out, never across a
/// step or a call to the runtime.
class PublishedFrame {
public:
    struct Contents {
        PoseTimeline poses;  // empty while there are no hands, as without focus
        Time synced_at{0};
        ReferenceOrigin origin;
        PerHand<std::optional<ArmPosition>> arms;
        std::map<XrSpace, AppSpace> spaces;

        /// A space that the layer did not see created, such as an anchor's, is left to the runtime.
        [[nodiscard]] const AppSpace& find(XrSpace space) const;
        /// Where a space on an emulated controller is in the world.
        [[nodiscard]] Located locate_emulated(const AppSpace& space, XrTime time) const;
    };

    // For the one writer: whichever thread holds the session's input lock.
    template <typename Change>
    void publish(const Change& change) {
        const std::lock_guard lock(mutex_);
        change(contents_);
    }
    /// The writer can read without the mutex.
    [[nodiscard]] const Contents& for_writer() const { return contents_; }

    // For any thread.
    [[nodiscard]] Pose origin_at(XrTime time) const {
        const std::lock_guard lock(mutex_);
        return contents_.origin.at(time);
    }
    [[nodiscard]] bool is_placed_by_layer(XrSpace space) const;
    /// Where the world's reference space is as seen from `base`. The runtime cannot use a base that the layer
    /// places, so a call goes down with the reference space instead, and this transforms its poses.
    [[nodiscard]] Located locate_reference_space(const World& world, XrSpace base, XrTime time) const;

private:
    mutable std::mutex mutex_;
    Contents contents_;
};

}  // namespace barehand::layer
