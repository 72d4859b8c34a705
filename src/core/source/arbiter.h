#pragma once

#include "core/source/observer.h"

namespace barehand {

/// Decides between the bare hand and the runtime's device, by what that device is. Runtimes keep controllers
/// on the desk active, make up joints for held ones, and dress hands up as controllers, so no single signal
/// can be trusted.
class Arbiter {
public:
    void update(const SourceParams& params, Time now, const HandView& hand, const Device& device);

    [[nodiscard]] Role role() const { return role_; }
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
