#include "tools/cli/teach/held_shape.h"

#include <algorithm>

#include "core/gesture/measure.h"
#include "tools/simulator/actor.h"

namespace barehand::cli {
namespace {

// Shapes within this angle count as the same. It is above tracking noise, and below the difference between
// two hand signs.
constexpr float kSameShapeDeg = 15;

bool has_shape(const ShapeSample& sample, const BoneDirections& bones) {
    return degrees_apart(sample.bones, bones) <= kSameShapeDeg;
}

const ShapeSample& most_typical(const std::vector<ShapeSample>& samples) {
    constexpr std::size_t kMaxCompared = 300;
    const std::size_t stride = 1 + samples.size() / kMaxCompared;
    std::size_t best = 0;
    std::size_t most_alike = 0;
    for (std::size_t candidate = 0; candidate < samples.size(); candidate += stride) {
        std::size_t alike = 0;
        for (std::size_t index = 0; index < samples.size(); index += stride) {
            alike += has_shape(samples[index], samples[candidate].bones) ? 1 : 0;
        }
        if (alike > most_alike) {
            most_alike = alike;
            best = candidate;
        }
    }
    return samples[best];
}

}  // namespace

HeldShape find_held_shape(Side side, const std::vector<ShapeSample>& samples) {
    HeldShape held{side, most_typical(samples).bones};
    // Two steps of mean shift, because the most typical sample may lie at the edge of its cluster.
    for (int pass = 0; pass < 2; ++pass) {
        BoneDirections sum = BoneDirections::Zero();
        held.count = 0;
        for (const ShapeSample& sample : samples) {
            if (has_shape(sample, held.bones)) {
                sum += sample.bones;
                held.from_s = held.count++ == 0 ? sample.time_s : held.from_s;
                held.to_s = sample.time_s;
            }
        }
        held.bones = held.count > 0 ? BoneDirections(sum.colwise().normalized()) : held.bones;
    }
    held.share = static_cast<double>(held.count) / static_cast<double>(samples.size());
    held.example =
        *std::min_element(samples.begin(), samples.end(), [&](const auto& first, const auto& second) {
            return degrees_apart(first.bones, held.bones) < degrees_apart(second.bones, held.bones);
        });
    return held;
}

float degrees_apart(const BoneDirections& first, const BoneDirections& second) {
    return to_degrees(mismatch_rad({first, FingerMask().set()}, second));
}

float degrees_from_rest(const BoneDirections& bones) {
    static const BoneDirections relaxed = bone_directions(sim::HandActor(kRight, 1).joints_at(0), kRight);
    return degrees_apart(bones, relaxed);
}

}  // namespace barehand::cli
