#pragma once

#include <random>

#include "stress/acts.h"

// What real trackers get wrong, done to a simulated one.
namespace barehand::test {

enum class Fault { kNone, kFlicker, kLoss, kFreeze, kMisreadFingers, kSwappedHands, kRepeatedSamples };

inline constexpr std::array kFaultNames{"none",    "flicker", "loss",    "freeze",
                                        "misread", "swapped", "repeated"};

/// From 23 to 144 Hz, with small and large hands.
sim::Setup any_tracker(Fault fault, std::mt19937& random);

/// The stage's frames. A flicker runs throughout, and the other faults strike in each pause.
std::vector<trace::Frame> frames_with(Fault fault, const Stage& stage, const sim::Setup& setup,
                                      std::mt19937& random);

}  // namespace barehand::test
