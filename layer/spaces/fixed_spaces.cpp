#include "layer/spaces/fixed_spaces.h"

#include <algorithm>
#include <cstdlib>

#include "layer/runtime/xr_structs.h"

namespace barehand::layer {

const Located* FixedSpaces::find(XrSpace space, XrTime time) const {
    constexpr XrDuration kMaxAgeNs = 100'000'000;
    for (const Entry& entry : entries_) {
        if (entry.space == space && entry.has_repeated && time >= change_time_ &&
            std::abs(time - entry.time) < kMaxAgeNs) {
            return &entry.located;
        }
    }
    return nullptr;
}

void FixedSpaces::note(XrSpace space, XrTime time, const Located& located) {
    auto entry = std::ranges::find(entries_, space, &Entry::space);
    if (entry == entries_.end()) {
        entry = std::ranges::min_element(entries_, {}, &Entry::time);
    }
    const Pose& before = entry->located.motion.pose;
    const Pose& pose = located.motion.pose;
    const bool repeats =
        entry->space == space && entry->time != time && std::min(entry->time, time) >= change_time_ &&
        has_all(located.flags, kPoseValid | kPoseTracked) && before.position == pose.position &&
        before.orientation.coeffs() == pose.orientation.coeffs();
    *entry = {space, time, repeats, located};
}

void FixedSpaces::expect_change(XrTime change_time) {
    change_time_ = std::max(change_time_, change_time);
    clear();
}

}  // namespace barehand::layer
