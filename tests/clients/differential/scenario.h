#pragma once

#include <openxr/openxr.h>

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/hand/side.h"

namespace barehand::test {

/// A random app, and what its user does. It holds no handle, so it can be played any number of times.
struct Scenario {
    struct Action {
        std::size_t set = 0;
        XrActionType type = XR_ACTION_TYPE_BOOLEAN_INPUT;
        std::vector<Side> hands;  // its subaction paths
    };

    struct Binding {
        std::size_t action = 0;
        std::string path;
    };

    /// Indexes Hand::efforts, which says how far a control is pressed: 0 is not at all, 1 is part way and 2
    /// is fully.
    enum Control : std::size_t { kSecondary, kPrimary, kSqueeze, kTrigger, kStick };
    struct Hand {
        bool present = true;
        std::array<int, 5> efforts{};
    };

    struct ActiveSet {
        std::size_t set = 0;
        std::optional<Side> hand;
    };

    /// One sync.
    struct Step {
        PerHand<Hand> hands;
        std::vector<ActiveSet> active_sets;
        std::map<std::size_t, std::uint32_t> priority_overrides;
        bool is_refused = false;  // The sync names a set that was not attached, and so fails.
    };

    explicit Scenario(unsigned seed);

    std::vector<std::uint32_t> set_priorities;
    std::vector<Action> actions;
    std::map<std::string, std::vector<Binding>> bindings;  // by profile
    std::vector<Step> steps;
};

}  // namespace barehand::test
