#pragma once

#include <optional>
#include <string>

#include "action/dpad.h"
#include "action/profiles.h"

namespace barehand {

enum class ActionType { kBoolean, kFloat, kVector2, kPose, kHaptic };

/// A level above this presses a boolean action.
inline constexpr float kPressLevel = 0.6F;

/// A path such as /user/hand/left/input/trigger/value, taken apart.
struct HandPath {
    Side side = kLeft;
    bool is_output = false;
    std::string_view identifier;  // trigger
    std::string_view component;   // value; empty for a parent path

    /// None for a path that is not an input or output of a hand.
    static std::optional<HandPath> parse(std::string_view path);
};

/// Where one of a profile's scalar inputs gets its value.
struct Tap {
    ChannelId control = kNoControl;
    ChannelId path = kNoControl;
    bool is_boolean = false;
};

struct InputValue {
    float x = 0;
    float y = 0;

    bool operator==(const InputValue&) const = default;
};

/// A binding that an app suggested, resolved to what it reads on a virtual controller.
class InputBinding {
public:
    /// None where the profile has nothing there that converts to the action's type.
    static std::optional<InputBinding> resolve(const Profile& profile, const HandPath& path, ActionType type,
                                               const DpadSettings& dpad);

    /// Thresholds and dpads have a memory, so call it once a sync.
    InputValue read(const Channels& channels);
    void forget() { pressed_ = 0; }

    [[nodiscard]] PoseKind pose() const { return pose_; }
    /// The channels that it reads.
    [[nodiscard]] ChannelSet channels() const;
    /// The full path, with the component that was chosen for a parent path.
    [[nodiscard]] const std::string& source_path() const { return source_path_; }

private:
    bool resolve_dpad(const Profile& profile, const HandPath& path);

    ActionType type_ = ActionType::kBoolean;
    Tap x_;
    Tap y_;
    std::optional<Tap> pad_force_;
    unsigned dpad_button_ = 0;
    DpadSettings dpad_;
    PoseKind pose_ = kGripPose;
    unsigned pressed_ = 0;
    std::string source_path_;
};

}  // namespace barehand
