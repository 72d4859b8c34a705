#pragma once

#include <random>

#include "stress/control_scripts.h"

// The faults of real trackers, injected into simulated frames.
namespace barehand::test {

enum class Fault { kNone, kFlicker, kLoss, kFreeze, kMisreadFingers, kSwappedHands, kRepeatedSamples };

inline constexpr std::array kFaultNames{"none",    "flicker", "loss",    "freeze",
                                        "misread", "swapped", "repeated"};

/// A random tracker from 23 to 144 Hz, with a random hand size.
sim::Setup any_tracker(Fault fault, std::mt19937& random);

/// The scene's frames with the fault injected. Flicker runs throughout, and the other faults occur in each
/// pause.
std::vector<trace::Frame> frames_with(Fault fault, const Scene& scene, const sim::Setup& setup,
                                      std::mt19937& random);

}  // namespace barehand::test
