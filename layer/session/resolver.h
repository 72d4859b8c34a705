#pragma once

#include "layer/session/session.h"

// Turns any of the app's spaces, real or emulated, into a place in the world. The caller holds the session's
// mutex.
namespace barehand::layer {

/// Whether the runtime cannot locate a space by itself, because an emulated hand or the arm model is behind
/// it.
bool is_placed_by_layer(Session& session, XrSpace space);

XrResult locate_in_world(Session& session, XrSpace space, XrTime time, Located& located);
/// None if the layer places neither space, so that the answer is the runtime's to give.
std::optional<XrResult> locate_in_base(Session& session, XrSpace space, XrSpace base, XrTime time,
                                       Located& located);

/// For passing a call down with the world's reference space in place of such a base: where that
/// reference space is as seen from the base.
Located reference_space_in(Session& session, XrSpace base, XrTime time);

}  // namespace barehand::layer
