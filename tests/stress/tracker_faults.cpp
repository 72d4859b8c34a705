#include "stress/tracker_faults.h"

#include <span>

namespace barehand::test {
namespace {

double between(double least, double most, std::mt19937& random) {
    return std::uniform_real_distribution(least, most)(random);
}

std::span<trace::Frame> stretch_of(std::vector<trace::Frame>& frames, double from_s, double length_s) {
    const auto at = [&](double time_s) {
        return std::partition_point(frames.begin(), frames.end(), [&](const trace::Frame& frame) {
            return trace::to_seconds(frame.t) < time_s;
        });
    };
    return {at(from_s), std::max(at(from_s) + 1, at(from_s + length_s))};
}

void lose(std::span<trace::Frame> frames, Side side, bool stays_active) {
    for (trace::Frame& frame : frames) {
        frame.hands[side].tracked = false;
        frame.hands[side].active = stays_active;
    }
}

/// One frame in ten is missed, at times with the next.
void flicker(std::vector<trace::Frame>& frames, Side side, std::mt19937& random) {
    for (std::size_t first = 10; first + 2 < frames.size(); first += 5 + random() % 15) {
        lose(std::span(frames).subspan(first, 1 + random() % 2), side, random() % 2 == 0);
    }
}

void misread(std::span<trace::Frame> frames, Side side, float hand_scale, std::mt19937& random) {
    static const std::array shapes{sim::flat(),         sim::fist(),         sim::point(),     sim::pinch(),
                                   sim::pinch(kMiddle), sim::closed_pinch(), sim::pinch(kRing)};
    const sim::Shape& shape = shapes.at(random() % shapes.size());
    for (trace::Frame& frame : frames) {
        Joints& joints = frame.hands[side].joints;
        joints = sim::joints_of(shape, side, joints[kWrist].pose, hand_scale);
    }
}

/// The tracker swaps the two hands' joints. With `loses_one`, it also loses the hand on `side`.
void swap_hands(std::span<trace::Frame> frames, Side side, bool loses_one) {
    for (trace::Frame& frame : frames) {
        std::swap(frame.hands[kLeft].joints, frame.hands[kRight].joints);
        frame.hands[side].active = frame.hands[side].tracked = !loses_one;
    }
}

}  // namespace

sim::Setup any_tracker(Fault fault, std::mt19937& random) {
    const bool repeats = fault == Fault::kRepeatedSamples;
    return {.rate_hz = between(repeats ? 72 : 23, 144, random),
            .tracker_hz = repeats ? between(23, 60, random) : 0,
            .timing_jitter = between(0, 0.3, random),
            .noise_mm = static_cast<float>(between(0.3, 1.2, random)),
            .hand_scale = static_cast<float>(between(0.8, 1.2, random)),
            .seed = static_cast<std::uint32_t>(random() % 100'000)};
}

std::vector<trace::Frame> frames_with(Fault fault, const Scene& scene, const sim::Setup& setup,
                                      std::mt19937& random) {
    std::vector<trace::Frame> frames = scene.story.frames();
    const Side side = scene.side;
    if (fault == Fault::kFlicker) {
        flicker(frames, side, random);
    }
    for (const double from_s : scene.pauses_s) {
        const std::span<trace::Frame> stretch =
            stretch_of(frames, from_s, between(0.05, kLongestFaultS, random));
        if (fault == Fault::kLoss) {
            lose(stretch, side, random() % 2 == 0);
        } else if (fault == Fault::kFreeze) {
            for (trace::Frame& frame : stretch) {
                frame.hands[side].joints = stretch.front().hands[side].joints;
            }
        } else if (fault == Fault::kMisreadFingers) {
            misread(stretch_of(frames, from_s, 0.025), side, setup.hand_scale, random);
        } else if (fault == Fault::kSwappedHands) {
            swap_hands(stretch, side, random() % 2 == 0);
        }
    }
    return frames;
}

}  // namespace barehand::test
