#pragma once

#include "core/intent/fingers.h"
#include "core/intent/presence.h"

namespace barehand {

/// What each decision is made from, at one new sample.
struct Evidence {
    Time now;
    const IntentParams& params;
    const Presence& presence;
    const Fingers& fingers;

    [[nodiscard]] bool is_just_found() const { return presence.state == Presence::State::kFound; }
};

}  // namespace barehand
