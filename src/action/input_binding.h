#pragma once

#include <optional>
#include <string>

#include "action/dpad.h"
#include "action/profiles.h"

namespace barehand {

enum class ActionType { kBoolean, kFloat, kVector2, kPose, kHaptic };

/// A level above this presses a boolean action.
inline constexpr float kPressLevel = 0.6F;

/// The parts of a path such as /user/hand/left/input/trigger/value.
struct HandPath {
    Side side = kLeft;
    bool is_output = false;
    std::string_view identifier;  // such as "trigger"
    std::string_view component;   // such as "value"; empty for a parent path

    /// Returns nothing for a path that is not an input or output of a hand.
    static std::optional<HandPath> parse(std::string_view path);
};

/// The two channels that can drive one scalar input of a profile. The one of greater magnitude wins.
struct ChannelSource {
    ChannelId control = kNoControl;  // the control that the profile maps to this input
    ChannelId path = kNoControl;     // the channel for gestures that are bound to the input's path directly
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
    /// Returns nothing if the profile has no input at the path that converts to the action's type.
    static std::optional<InputBinding> resolve(const Profile& profile, const HandPath& path, ActionType type,
                                               const DpadSettings& dpad);

    /// Call it once per sync, because boolean thresholds and dpads have hysteresis.
    InputValue read(const Channels& channels);
    void reset_hysteresis() { pressed_ = 0; }

    [[nodiscard]] PoseKind pose() const { return pose_; }
    /// The channels that this binding reads.
    [[nodiscard]] ChannelSet channels() const;
    /// The full path, with the component that was chosen for a parent path.
    [[nodiscard]] const std::string& source_path() const { return source_path_; }

private:
    bool resolve_dpad(const Profile& profile, const HandPath& path);

    ActionType type_ = ActionType::kBoolean;
    ChannelSource x_;
    ChannelSource y_;
    std::optional<ChannelSource> pad_force_;
    unsigned dpad_button_ = 0;
    DpadSettings dpad_;
    PoseKind pose_ = kGripPose;
    unsigned pressed_ = 0;
    std::string source_path_;
};

}  // namespace barehand
