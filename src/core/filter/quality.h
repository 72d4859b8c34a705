#pragma once

#include <string_view>

namespace barehand {

/// Whether a sample was accepted, and if not, why.
enum class Quality {
    kGood,
    kMissing,     // the runtime reports no hand
    kMalformed,   // a non-finite or huge value, or a quaternion far from unit length; named "unsound"
    kUntracked,   // the runtime has cleared its tracked flag
    kFrozen,      // a camera repeats its last sample
    kOtherHand,   // the tracker has labelled the other hand as this one
    kAtOrigin,    // the hand is at the origin of the runtime's space
    kInsideHead,  // the wrist is where the head is
    kBoneLength,  // the bone lengths are not a hand's, or have jumped
    // The wrist's motion exceeds a limit of speed, acceleration or angular speed.
    kSpeed,
    kAcceleration,
    kSpin,
};

/// The name that commands and their JSON output show.
std::string_view name_of(Quality quality);

}  // namespace barehand
