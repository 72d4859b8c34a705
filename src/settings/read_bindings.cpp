#include <algorithm>

#include "settings/read.h"

namespace barehand::settings {
namespace {

constexpr std::string_view kInputPrefix = "/input/";
constexpr std::size_t kMostBindings = 1024;

/// A binding with only its target filled in; none for a name that is no control or input path.
std::optional<GestureBinding> binding_to(const std::string& target) {
    GestureBinding binding;
    if (target == "pose") {
        return GestureBinding{.nudge = Nudge{}, .holds_aim = true};
    }
    if (target == "stick") {
        return GestureBinding{
            .channel = kStickX, .y_channel = kStickY, .touch_channel = kStickTouch, .stick = StickParams{}};
    }
    if (const auto* name = std::find(kControlNames.begin(), kControlNames.end(), target);
        name != kControlNames.end()) {
        binding.channel = static_cast<ChannelId>(name - kControlNames.begin());
        binding.holds_aim = binding.channel == kTrigger;
        return binding;
    }
    if (!target.starts_with(kInputPrefix)) {
        return std::nullopt;
    }
    const std::string path = target.substr(kInputPrefix.size());
    if (const std::optional<ChannelId> x = channel_of_path(path + "/x")) {
        return GestureBinding{.channel = *x,
                              .y_channel = channel_of_path(path + "/y").value_or(kNoControl),
                              .touch_channel = channel_of_path(path + "/touch").value_or(kNoControl),
                              .stick = StickParams{}};
    }
    const std::optional<ChannelId> channel = channel_of_path(path);
    binding.channel = channel.value_or(kNoControl);
    return channel ? std::optional(binding) : std::nullopt;
}

std::vector<std::string> known_targets() {
    std::vector<std::string> known(kControlNames.begin(), kControlNames.end());
    known.insert(known.end(), {"stick", "pose"});
    for (const std::string_view path : known_input_paths()) {
        known.push_back(std::string(kInputPrefix).append(path));
        if (path.ends_with("/x")) {
            known.push_back(std::string(kInputPrefix).append(path.substr(0, path.size() - 2)));
        }
    }
    return known;
}

std::string_view channel_name(ChannelId channel) {
    return channel < kNoControl          ? kControlNames[channel]
           : channel < kFirstPathChannel ? ""
                                         : known_input_paths()[channel - kFirstPathChannel];
}

float least_value_of(ChannelId channel) {
    const std::string_view name = channel_name(channel);
    return name == "stick_x" || name == "stick_y" || name.ends_with("/x") || name.ends_with("/y") ? -1 : 0;
}

void read_stick(Section& section, StickParams& stick) {
    section.choice("motion", stick.motion, {"drag", "drag_upright", "thumb"});
    if (stick.motion == StickParams::Motion::kThumb) {
        stick.dead_zone_m = from_mm(4);
        stick.range_m = from_mm(12);
    }
    section.millimetres("dead_zone_mm", stick.dead_zone_m, {0, 1000});
    section.millimetres("range_mm", stick.range_m, {1, 1000});
    if (stick.range_m <= stick.dead_zone_m) {
        section.value().reject("range_mm must be greater than dead_zone_mm");
    }
    section.flag("snap", stick.snap);
    section.flag("scroll", stick.scroll);
}

void read_binding(Section& section, const GestureNames& names, GestureBinding& binding) {
    binding.source = names.resolve(section);
    if (binding.nudge) {
        section.millimetres("push_mm", binding.nudge->push_m, {-1000, 1000});
        section.degrees("roll_deg", binding.nudge->roll_rad, {-180, 180});
        section.degrees("roll_deg_per_s", binding.nudge->roll_rad_per_s, {-2000, 2000});
        section.milliseconds("delay_ms", binding.nudge->delay, {0, 60'000});
        section.flag("hold_aim", binding.holds_aim);
        return;
    }
    section.number("curve", binding.curve_exponent, {0.1F, 10});
    if (binding.stick) {
        read_stick(section, *binding.stick);
        return;
    }
    if (const std::optional<Value> constant = section.find("value")) {
        for (const Value& step : constant->one_or_more()) {
            binding.constants.push_back(step.number({least_value_of(binding.channel), 1}));
        }
        if (binding.constants.empty()) {
            constant->expected("at least one number");
        }
    }
    section.milliseconds("step_ms", binding.constant_step, {1, 60'000});
    section.flag("hold_aim", binding.holds_aim);
    section.milliseconds("rewind_aim_ms", binding.rewind_aim, {0, 400});
    section.flag("ramp", binding.plain_ramp);
    section.milliseconds("repeat_ms", binding.repeat, {0, 60'000});
}

void read_controls(const Value& table, const GestureNames& names, std::vector<GestureBinding>& bindings) {
    const std::vector<std::string> targets = known_targets();
    const std::vector<std::string_view> known(targets.begin(), targets.end());
    for (const auto& [target, value] : table.entries()) {
        const std::optional<GestureBinding> blank = binding_to(target);
        if (!blank) {
            value.warn_unknown(target, known);
            continue;
        }
        for (const Value& item : value.one_or_more()) {
            if (bindings.size() == kMostBindings) {
                table.reject("more than " + std::to_string(kMostBindings) + " bindings");
            }
            GestureBinding& binding = bindings.emplace_back(*blank);
            binding.is_axis = least_value_of(binding.channel) < 0;
            binding.is_touch = channel_name(binding.channel).ends_with("touch") ||
                               channel_name(binding.channel).find("proximity") != std::string_view::npos;
            if (item.is_object()) {
                item.object([&](Section& section) { read_binding(section, names, binding); });
            } else {
                binding.source = names.resolve(item);
            }
            binding.gesture_name = names.all[binding.source.gesture];
        }
    }
}

}  // namespace

std::pair<ChannelId, float> read_scalar_target(const Value& value) {
    const std::optional<GestureBinding> binding = binding_to(value.text());
    if (!binding || binding->stick || binding->nudge) {
        value.expected(
            R"(a control or input that takes one number, such as "trigger", "stick_y" or "/input/squeeze/value")");
    }
    return {binding->channel, least_value_of(binding->channel)};
}

void read_bindings(Section& root, const GestureNames& names, HandParams& hand) {
    if (const std::optional<Value> table = root.find("bindings")) {
        read_controls(*table, names, hand.controller.bindings);
    }
    if (const std::optional<Value> held = root.find("while_present")) {
        for (const Value& target : held->one_or_more()) {
            hand.controller.while_present.push_back(read_scalar_target(target).first);
        }
    }
    root.object("commands", [&](Section& commands) {
        for (std::size_t command = 0; command < kCommandNames.size(); ++command) {
            const std::optional<Value> gestures = commands.find(kCommandNames[command]);
            for (const Value& name : gestures ? gestures->one_or_more() : std::vector<Value>()) {
                hand.commands.push_back({static_cast<Command>(command), names.resolve(name).gesture});
            }
        }
    });
}

}  // namespace barehand::settings
