#pragma once

#include <string_view>

namespace barehand {

/// Whether a sample was used, and if not, why.
enum class Quality {
    kGood,
    kMissing,     // the runtime reports no hand
    kUnsound,     // a non-finite or huge value, or a quaternion that is no rotation
    kUntracked,   // the runtime says that it is guessing
    kFrozen,      // a camera repeats its last sample
    kOtherHand,   // the tracker has taken the other hand for this one
    kAtOrigin,    // the hand is parked at the origin of the runtime's space
    kInsideHead,  // the wrist is where the head is
    kBoneLength,  // the skeleton is no hand, or not the same hand
    kSpeed,
    kAcceleration,
    kSpin,
};

std::string_view name_of(Quality quality);

}  // namespace barehand
