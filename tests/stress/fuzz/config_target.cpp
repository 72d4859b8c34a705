#include <cmath>
#include <vector>

#include "core/pipeline/pipeline.h"
#include "settings/load.h"
#include "settings/settings.h"
#include "stress/fuzz/targets.h"
#include "trace/reader.h"

namespace barehand::fuzz {
namespace {

/// A simulated pinch, on both hands.
std::vector<RawFrame> pinching_hands() {
    std::vector<RawFrame> frames;
    trace::Reader reader(BAREHAND_SOURCE_DIR "/tests/traces/pinch.jsonl");
    while (const std::optional<trace::Frame> frame = reader.next()) {
        RawFrame& raw = frames.emplace_back(RawFrame{frame->t + std::chrono::seconds(1), frame->head});
        raw.hands[kLeft].sample = raw.hands[kRight].sample = frame->hands[kRight];
        for (Joint& joint : raw.hands[kLeft].sample.joints) {
            joint.pose = for_side(joint.pose, kLeft);
        }
    }
    return frames;
}

void require_valid(const MovingHand& hand, const VirtualController& controller) {
    for (const Joint& joint : hand.joints) {
        require(!hand.active || is_well_formed_pose(joint.pose), "joints are finite");
    }
    for (const Motion& motion : controller.poses) {
        require(
            !controller.active || (is_well_formed_pose(motion.pose) && motion.velocity.linear.allFinite()),
            "a controller's poses are finite");
    }
    for (const float level : controller.channels) {
        require(std::abs(level) <= 1, "inputs are in range");
    }
}

}  // namespace

void read_config(const std::filesystem::path& file) {
    const settings::Loaded loaded = settings::load({{file.string(), true}});
    require(loaded.settings != nullptr, "there are always settings");
    if (!loaded.findings.errors.empty()) {
        return;
    }
    static const std::vector<RawFrame> frames = pinching_hands();
    Pipeline pipeline({loaded.settings, &loaded.settings->pipeline});
    for (const RawFrame& raw : frames) {
        pipeline.step(raw);
        for (const Side side : kSides) {
            pipeline.update_source(side, raw, {});
            const Frame& made = pipeline.timeline().newest();
            require_valid(made.hands[side], made.controllers[side]);
        }
    }
}

}  // namespace barehand::fuzz
