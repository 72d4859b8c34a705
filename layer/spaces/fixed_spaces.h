#pragma once

#include <array>

#include "layer/spaces/located.h"

namespace barehand::layer {

/// Remembers where the app's world-locked spaces lie, since asking the runtime may be a round trip. A
/// runtime announces a recentre, but may also let a space drift. So a place is remembered only while it
/// repeats exactly, and is asked for again ten times a second.
class FixedSpaces {
public:
    /// Null if the runtime must be asked.
    [[nodiscard]] const Located* find(XrSpace space, XrTime time) const;
    /// Records the runtime's answer.
    void note(XrSpace space, XrTime time, const Located& located);
    /// Forgets all, and remembers nothing for times before the change.
    void expect_change(XrTime change_time);
    void clear() { entries_ = {}; }

private:
    struct Entry {
        XrSpace space = XR_NULL_HANDLE;
        XrTime time = 0;
        bool has_repeated = false;
        Located located;
    };

    std::array<Entry, 4> entries_;
    XrTime change_time_ = 0;
};

}  // namespace barehand::layer
