#pragma once

#include "layer/session.h"

// Turns any of the app's spaces, real or emulated, into a place in the world. The caller holds the session's
// mutex.
namespace barehand::layer {

/// An action space that the runtime cannot locate, because an emulated hand is behind it.
struct EmulatedSpace {
    std::optional<PoseSource> source;  // none while nothing is bound to it
    bool active = false;
    Pose offset;
};

/// None for a space that is the runtime's to locate.
std::optional<EmulatedSpace> emulation_of(Session& session, XrSpace space);

XrResult locate_in_world(Session& session, XrSpace space, XrTime time, Located& located);
XrResult locate_in_base(Session& session, XrSpace space, XrSpace base, XrTime time, Located& located);

/// For passing a call down with the world's reference space in place of an emulated base: where that
/// reference space is as seen from the base.
Located reference_space_in(Session& session, XrSpace base, XrTime time);

}  // namespace barehand::layer
