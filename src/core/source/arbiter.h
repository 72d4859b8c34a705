#pragma once

#include "core/source/device_observer.h"

namespace barehand {

/// Chooses whether the bare hand or the runtime's device drives one of the app's hands, from the device's
/// Role. No single signal from the runtime is reliable: runtimes keep controllers on the desk active,
/// synthesize joints for held ones, and emulate controllers from bare hands.
class Arbiter {
public:
    /// Call it once for each sync.
    void update(const SourceParams& params, Time now, const ArbiterInput& hand, const Device& device);

    [[nodiscard]] Role role() const { return role_; }
    /// The automatic choice, unless the user's setting overrides it.
    [[nodiscard]] Source source(const SourceParams& params) const {
        return params.use == SourceParams::Choice::kAutomatic ? source_
               : params.use == SourceParams::Choice::kHand    ? Source::kHand
                                                              : Source::kController;
    }

private:
    DeviceObserver observer_;
    std::uint64_t profile_id_ = 0;
    Role role_ = Role::kNone;
    Source source_ = Source::kNone;
};

}  // namespace barehand
