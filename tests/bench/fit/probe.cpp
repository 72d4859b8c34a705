// A library that runs the filter with any tuning, for the Python scripts beside it. Frame must match FRAME in
// filter_metrics.py.
#include <algorithm>
#include <cmath>
#include <cstdint>

#include "core/filter/hand_filter.h"

namespace barehand {
namespace {

/// A position, then a quaternion, as in a trace.
using Row = std::array<float, 7>;

struct Frame {
    double time_s;
    std::uint32_t starts_clip;
    std::uint32_t seen;
    Row head;  // all zero if unknown
    std::array<Row, kJointCount> joints;
};

struct Result {
    Row wrist;
    Row index_tip;
};

Pose pose_of(const Row& row) { return {Quat(&row[3]), Vec3(row.data())}; }

Row row_of(const Pose& pose) {
    const auto& [q, p] = pose;
    return {p.x(), p.y(), p.z(), q.x(), q.y(), q.z(), q.w()};
}

}  // namespace

extern "C" [[gnu::visibility("default")]] void fitted_tuning(Tuning* tuning) { *tuning = kFittedTuning; }

extern "C" [[gnu::visibility("default")]] void run_filter(const Tuning* tuning, float strength,
                                                          const void* frames, std::size_t count,
                                                          void* results) {
    HandFilter filter(*tuning);
    for (std::size_t index = 0; index < count; ++index) {
        const Frame& frame = static_cast<const Frame*>(frames)[index];
        if (frame.starts_clip != 0) {
            filter = HandFilter(*tuning);
        }
        HandSample sample;
        sample.active = sample.tracked = frame.seen != 0;
        std::transform(frame.joints.begin(), frame.joints.end(), sample.joints.begin(),
                       [](const Row& row) { return Joint{pose_of(row)}; });
        const auto now = std::chrono::round<Time>(std::chrono::duration<double>(frame.time_s + 1));
        const Joints& filtered =
            filter.step({.smoothing = {.strength = strength}}, now, sample, pose_of(frame.head)).joints;
        Pose wrist = filtered[kWrist].pose;
        wrist.orientation.coeffs() *=
            std::copysign(1.0F, wrist.orientation.dot(sample.joints[kWrist].pose.orientation));
        static_cast<Result*>(results)[index] = {row_of(wrist), row_of(filtered[kIndexTip].pose)};
    }
}

}  // namespace barehand
