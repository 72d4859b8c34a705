#include "action/input_binding.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace barehand {
namespace {

template <typename Value, std::size_t Count>
std::optional<Value> look_up(const std::array<std::pair<std::string_view, Value>, Count>& table,
                             std::string_view name) {
    const auto found =
        std::find_if(table.begin(), table.end(), [&](const auto& row) { return row.first == name; });
    return found == table.end() ? std::nullopt : std::optional(found->second);
}

constexpr std::array<std::pair<std::string_view, PoseKind>, 6> kPoseIdentifiers{{{"grip", kGripPose},
                                                                                 {"aim", kAimPose},
                                                                                 {"grip_surface", kPalmPose},
                                                                                 {"palm_ext", kPalmPose},
                                                                                 {"pinch_ext", kPinchPose},
                                                                                 {"poke_ext", kPokePose}}};
constexpr std::array<std::pair<std::string_view, DpadButton>, 5> kDpadComponents{
    {{"dpad_up", kDpadUp},
     {"dpad_down", kDpadDown},
     {"dpad_left", kDpadLeft},
     {"dpad_right", kDpadRight},
     {"dpad_center", kDpadCentre}}};

bool consume(std::string_view& text, std::string_view prefix) {
    const bool found = text.starts_with(prefix);
    text.remove_prefix(found ? prefix.size() : 0);
    return found;
}

std::optional<ChannelSource> find_source(const Profile& profile, const HandPath& path,
                                         std::string_view component) {
    const ProfileInput* input =
        profile.find(std::string(path.identifier) + '/' + std::string(component), path.side);
    if (input == nullptr) {
        return std::nullopt;
    }
    const bool is_boolean = component == "click" || component == "touch" || component == "ready_ext" ||
                            component.starts_with("proximity");
    return ChannelSource{input->control, channel_of_path(input->path).value_or(kNoControl), is_boolean};
}

/// The component that a parent path stands for.
std::string_view implied_component(const Profile& profile, const HandPath& path, ActionType type) {
    const auto [preferred, fallback] =
        type == ActionType::kBoolean ? std::pair("click", "value") : std::pair("value", "click");
    return find_source(profile, path, preferred) ? preferred : fallback;
}

float level_at(const ChannelSource& source, const Channels& channels) {
    return max_magnitude(channels[source.control], channels[source.path]);
}

}  // namespace

std::optional<HandPath> HandPath::parse(std::string_view path) {
    HandPath parts;
    if (consume(path, "/user/hand/right/")) {
        parts.side = kRight;
    } else if (!consume(path, "/user/hand/left/")) {
        return std::nullopt;
    }
    parts.is_output = consume(path, "output/");
    if (!parts.is_output && !consume(path, "input/")) {
        return std::nullopt;
    }
    parts.identifier = path.substr(0, path.find('/'));
    parts.component = path.substr(std::min(path.size(), parts.identifier.size() + 1));
    return parts;
}

std::optional<InputBinding> InputBinding::resolve(const Profile& profile, const HandPath& path,
                                                  ActionType type, const DpadSettings& dpad) {
    InputBinding binding;
    binding.type_ = type;
    binding.dpad_ = dpad;
    std::string_view component = path.component;
    bool found = false;
    if (type == ActionType::kHaptic || path.is_output) {
        found = type == ActionType::kHaptic && path.is_output;
    } else if (type == ActionType::kPose) {
        const std::optional<PoseKind> pose = look_up(kPoseIdentifiers, path.identifier);
        found = pose && (component.empty() || component == "pose");
        binding.pose_ = pose.value_or(kGripPose);
        component = "pose";
    } else if (type == ActionType::kVector2) {
        const std::optional<ChannelSource> x = find_source(profile, path, "x");
        found = x && component.empty();
        binding.x_ = x.value_or(ChannelSource{});
        binding.y_ = find_source(profile, path, "y").value_or(ChannelSource{});
    } else if (component.starts_with("dpad_")) {
        found = binding.resolve_dpad(profile, path);
    } else {
        component = component.empty() ? implied_component(profile, path, type) : component;
        const std::optional<ChannelSource> source = find_source(profile, path, component);
        found = source.has_value();
        binding.x_ = source.value_or(ChannelSource{});
    }
    if (!found) {
        return std::nullopt;
    }
    binding.source_path_.append("/user/hand/")
        .append(name_of(path.side))
        .append(path.is_output ? "/output/" : "/input/")
        .append(path.identifier)
        .append(component.empty() ? "" : "/")
        .append(component);
    return binding;
}

bool InputBinding::resolve_dpad(const Profile& profile, const HandPath& path) {
    const std::optional<DpadButton> button = look_up(kDpadComponents, path.component);
    const std::optional<ChannelSource> x = find_source(profile, path, "x");
    if (!button || !x) {
        return false;
    }
    dpad_button_ = *button;
    x_ = *x;
    y_ = find_source(profile, path, "y").value_or(ChannelSource{});
    if (path.identifier == "trackpad") {
        const std::optional<ChannelSource> click = find_source(profile, path, "click");
        pad_force_ = click ? click : find_source(profile, path, "force");
    }
    return true;
}

ChannelSet InputBinding::channels() const {
    ChannelSet channels;
    for (const ChannelSource& source : {x_, y_, pad_force_.value_or(ChannelSource{})}) {
        channels.set(source.control).set(source.path);
    }
    return channels.reset(kNoControl);
}

InputValue InputBinding::read(const Channels& channels) {
    const float x = level_at(x_, channels);
    if (dpad_button_ != 0) {
        float force = pad_force_ ? level_at(*pad_force_, channels) : 1;
        force = pad_force_ && pad_force_->is_boolean ? std::round(force) : force;
        pressed_ = dpad_buttons(dpad_, x, level_at(y_, channels), force, pad_force_.has_value(), pressed_);
        return {(pressed_ & dpad_button_) != 0 ? 1.0F : 0.0F};
    }
    if (type_ == ActionType::kBoolean || x_.is_boolean) {
        // Hysteresis. A gesture that is off stays below both thresholds, so it matters only to plain ramps
        // and sticks.
        pressed_ = std::abs(x) > (pressed_ != 0 ? 0.47F : kPressLevel) ? 1 : 0;
        return {static_cast<float>(pressed_)};
    }
    return {x, level_at(y_, channels)};
}

}  // namespace barehand
