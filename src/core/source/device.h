#pragma once

#include <array>
#include <cstdint>

#include "core/hand/pose.h"

namespace barehand {

/// Where the runtime says that the joints come from.
enum class JointOrigin { kUnstated, kBareHand, kController };

/// Whether runtimes use an interaction profile for controllers, for bare hands, or for both.
enum class DeviceKind { kController, kControllerOrHand, kHand };

/// A device's inputs, grouped by the finger movements from which runtimes emulate them.
enum InputGroup : std::size_t { kTriggerGroup, kSqueezeGroup, kButtonGroup, kStickGroup };
inline constexpr std::size_t kInputGroupCount = 4;
/// The largest magnitude among each group's inputs, from 0 to 1.
using InputLevels = std::array<float, kInputGroupCount>;

/// What the runtime presents as one hand's controller.
struct Device {
    bool active = false;
    std::uint64_t profile_id = 0;  // differs between profiles
    DeviceKind kind = DeviceKind::kController;
    InputLevels levels{};
    bool has_orientation = false;
    bool has_position = false;
    bool position_tracked = false;
    Pose grip;

    /// A device without a position, such as a 3DoF controller, counts as tracked if it has an orientation.
    [[nodiscard]] bool is_tracked() const { return has_position ? position_tracked : has_orientation; }
};

}  // namespace barehand
