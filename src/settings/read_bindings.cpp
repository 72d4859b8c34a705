#include <fmt/format.h>

#include <algorithm>

#include "action/input_binding.h"
#include "settings/missing_inputs.h"
#include "settings/read.h"

namespace barehand::settings {
namespace {

constexpr std::string_view kInputPrefix = "/input/";
constexpr std::size_t kMaxBindings = 1024;

/// A binding with only its target filled in, or none if `target` is neither a control nor an input path.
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
    std::ranges::sort(known);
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

void declare_stick(Section& section, StickParams& stick) {
    section.choice("motion", stick.motion,
                   {{"drag", "Move the hand; moving it forward pushes the stick up."},
                    {"drag_upright", "Move the hand; raising it pushes the stick up."},
                    {"thumb", "Slide the thumb over the curled index."}},
                   "The movement that pushes the stick.");
    if (stick.motion == StickParams::Motion::kThumb) {
        stick.dead_zone_m = from_mm(4);
        stick.range_m = from_mm(12);
    }
    section.millimetres("dead_zone_mm", stick.dead_zone_m, {0, 1000},
                        "Movement within this distance is ignored; the default for `thumb` is 4.");
    section.millimetres("range_mm", stick.range_m, {1, 1000},
                        "The movement that gives full deflection, which must exceed the dead zone; the "
                        "default for `thumb` is 12.");
    section.require(stick.range_m > stick.dead_zone_m, "range_mm must be greater than dead_zone_mm");
    section.flag("snap", stick.snap,
                 "Sends one full push left or right, and no more in that direction until the stick has been "
                 "centred for 150 ms.");
    section.flag("scroll", stick.scroll, "With `snap`, passes pushes up and down through unchanged.");
    section.hint_unless({"scroll"}, stick.snap, R"("snap": true)");
}

void declare_nudge(Section& section, Nudge& nudge) {
    section.millimetres("push_mm", nudge.push_m, {-1000, 1000},
                        "Moves the controller forward along the ray.");
    section.degrees("roll_deg", nudge.roll_rad, {-180, 180}, "Rolls the controller clockwise about the ray.");
    section.degrees("roll_deg_per_s", nudge.roll_rad_per_s, {-2000, 2000},
                    "Keeps rolling the controller clockwise about the ray while the gesture is on.");
    section.milliseconds("delay_ms", nudge.delay, {0, 60'000},
                         "The movement starts after the gesture has been on this long.");
}

constexpr NamedType kLevelsType{"levels", "0 to 1 (from -1 on an axis), or a list",
                                [] { return Type::one_or_more(Type::number({0, 1})); }};
constexpr NamedType kAxisLevelsType{"axis_levels", "",
                                    [] { return Type::one_or_more(Type::number({-1, 1})); }};

void declare_scalar(Section& section, GestureBinding& binding) {
    section.flag("ramp", binding.plain_ramp,
                 "Sends a value that rises linearly from the rest threshold to the full one, instead of "
                 "jumping to 1 when the gesture turns on.");
    section.value(
        "value", binding.is_axis ? kAxisLevelsType : kLevelsType,
        "The value to send while the gesture is on; a list is stepped through, and its last value is held.",
        [&](const Value& constant) {
            for (const Value& step : constant.one_or_more()) {
                binding.constants.push_back(step.number({least_value_of(binding.channel), 1}));
            }
            if (binding.constants.empty()) {
                constant.expected("at least one number");
            }
        });
    section.milliseconds("step_ms", binding.constant_step, {1, 60'000},
                         "How long each value of a list is sent.");
    section.milliseconds("repeat_ms", binding.repeat, {0, 60'000},
                         "Releases and presses again with this period.");
    section.milliseconds("rewind_aim_ms", binding.rewind_aim, {0, 400},
                         "Holds the ray where it pointed this long before the press.");
    section.hint_unless({"step_ms"}, binding.constants.size() > 1, R"(a list in "value")");
    const bool is_button = channel_name(binding.channel).ends_with("click") ||
                           (binding.channel >= kPrimary && binding.channel <= kSystem);
    section.hint_unless(
        {"value"},
        !is_button || std::ranges::any_of(binding.constants, [](float level) { return level > kPressLevel; }),
        fmt::format("a number above {}, as a button is either down or up", kPressLevel));
}

void declare_binding(Section& section, const GestureNames& names, GestureBinding& binding) {
    bool other_hand = false;
    section.choice("hand", other_hand, {"same", "other"}, "Which hand makes the gesture.");
    section.value("gesture", kGestureNameType, required("The gesture that drives the control."),
                  [&](const Value& name) { binding.source = names.resolve(name, other_hand); });
    section.flag("keep_connected", binding.keeps_connected,
                 "With `hand` set to `other`, keeps this controller connected, parked beside the waist, "
                 "while its own hand is not tracked.");
    section.hint_unless({"keep_connected"}, other_hand, R"("hand": "other")");
    if (!binding.stick) {
        section.flag(
            "hold_aim", binding.holds_aim,
            {"Treats the gesture as a click, which holds the ray still.", "`true` on `trigger` and `pose`"});
    }
    if (binding.nudge) {
        declare_nudge(section, *binding.nudge);
        return;
    }
    section.number("curve", binding.curve_exponent, {0.1F, 10},
                   "Raises the value to this power; above 1 gives finer control near rest.");
    if (!binding.stick) {
        declare_scalar(section, binding);
        return;
    }
    declare_stick(section, *binding.stick);
    section.flag("like_stick", binding.like_stick,
                 "Copies `snap` and `scroll` from this controller's `stick` binding with the same `motion`.");
    section.hint_unless({"snap"}, !binding.like_stick, R"("like_stick": false)");
}

void copy_stick_modes(std::vector<GestureBinding>& bindings) {
    for (GestureBinding& binding : bindings) {
        if (!binding.stick || !binding.like_stick) {
            continue;
        }
        StickParams& stick = *binding.stick;
        for (const GestureBinding& model : bindings) {
            if (model.stick && !model.like_stick && model.channel == kStickX &&
                model.stick->motion == stick.motion) {
                stick.snap = model.stick->snap;
                stick.scroll = model.stick->scroll;
                break;
            }
        }
    }
}

GestureBinding blank_binding(const std::string& target) {
    GestureBinding binding = binding_to(target).value_or(GestureBinding{});
    const std::string_view name = channel_name(binding.channel);
    binding.is_axis = least_value_of(binding.channel) < 0;
    binding.is_touch = name.ends_with("touch") || name.find("proximity") != std::string_view::npos;
    return binding;
}

/// The type of one binding for targets of the same kind as `target`.
Type bindings_type(const std::string& target) {
    GestureBinding binding = blank_binding(target);
    const Type object = Section::type_of([&](Section& section) { declare_binding(section, {}, binding); });
    return Type::any_of({Type::of(kGestureNameType), object});
}

constexpr NamedType kButtonBindingType{"button_binding", "", [] { return bindings_type("trigger"); }};
constexpr NamedType kAxisBindingType{"axis_binding", "", [] { return bindings_type("stick_x"); }};
constexpr NamedType kStickBindingType{"stick_binding", "", [] { return bindings_type("stick"); }};
constexpr NamedType kPoseBindingType{"pose_binding", "", [] { return bindings_type("pose"); }};

template <const NamedType& Item>
Type one_or_more() {
    return Type::one_or_more(Type::of(Item));
}

constexpr NamedType kButtonType{"button", "", one_or_more<kButtonBindingType>};
constexpr NamedType kAxisType{"axis", "", one_or_more<kAxisBindingType>};
constexpr NamedType kStickType{"stick", "", one_or_more<kStickBindingType>};
constexpr NamedType kPoseType{"pose", "", one_or_more<kPoseBindingType>};
constexpr NamedType kScalarTargetsType{"scalar_targets", "targets of one number",
                                       one_or_more<kScalarTargetType>};
constexpr NamedType kGestureNamesType{"gesture_names", "gestures", one_or_more<kGestureNameType>};

const NamedType& type_for(const GestureBinding& blank) {
    if (blank.nudge) {
        return kPoseType;
    }
    if (blank.stick) {
        return kStickType;
    }
    return blank.is_axis ? kAxisType : kButtonType;
}

void declare_targets(Section& table, const GestureNames& names, const HandExposure& exposure,
                     ControllerParams& controller) {
    std::vector<GestureBinding>& bindings = controller.bindings;
    for (const std::string& target : known_targets()) {
        const GestureBinding blank = blank_binding(target);
        table.value(
            target, type_for(blank), "The gestures that drive this control.", [&](const Value& value) {
                for (const Value& item : value.one_or_more()) {
                    table.require(bindings.size() < kMaxBindings,
                                  "more than " + std::to_string(kMaxBindings) + " bindings");
                    GestureBinding& binding = bindings.emplace_back(blank);
                    if (item.is_object()) {
                        item.object([&](Section& section) { declare_binding(section, names, binding); });
                    } else {
                        binding.source = names.resolve(item);
                    }
                    binding.gesture_name = names.all[binding.source.gesture];
                }
                if (!blank.nudge && !value.one_or_more().empty()) {
                    remark_if_missing(value, blank.channel, names.side, exposure.profiles);
                }
                if (std::ranges::count(controller.while_present, blank.channel) > 0) {
                    value.remark(Remark::Level::kHint, R"(has no effect, as "while_present" holds it down)");
                }
            });
    }
}

void declare_commands(Section& section, const GestureNames& names, std::vector<CommandBinding>& commands) {
    const auto declare = [&](Command command, const About& about) {
        section.value(kCommandNames[static_cast<std::size_t>(command)], kGestureNamesType, about,
                      [&](const Value& gestures) {
                          for (const Value& name : gestures.one_or_more()) {
                              commands.push_back({command, names.resolve(name).gesture});
                          }
                      });
    };
    declare(Command::kPause, "Pauses and opens the menu, or resumes; while paused, every input is released.");
    declare(Command::kToggleFilter, "Turns the filter on or off, for comparison.");
    declare(Command::kToggleThrowAssist, "Turns throw assist on or off, for comparison.");
    declare(Command::kNextPreset,
            "Steps through `preset_cycle` and then back to your own settings; each preset replaces your "
            "other presets.");
    declare(Command::kSwitchControllers,
            "Gives each hand the other controller; a controller that is left without a hand stays where it "
            "is, and keeps its squeeze.");
}

}  // namespace

constexpr NamedType kScalarTargetType{"scalar_target", "a target of one number", [] {
                                          return Type::any_of({Type::choice(kControlNames), Type::text()});
                                      }};

std::optional<ChannelId> channel_of_target(const std::string& target) {
    const std::optional<GestureBinding> binding = binding_to(target);
    return binding && !binding->nudge ? std::optional(binding->channel) : std::nullopt;
}

std::pair<ChannelId, float> read_scalar_target(const Value& value) {
    const std::optional<GestureBinding> binding = binding_to(value.text());
    if (!binding || binding->stick || binding->nudge) {
        value.expected(
            R"(a control or input that takes one number, such as "trigger", "stick_y" or "/input/squeeze/value")");
    }
    return {binding->channel, least_value_of(binding->channel)};
}

void declare_bindings(Section& root, const GestureNames& names, const HandExposure& exposure,
                      HandParams& hand) {
    root.value("while_present", kScalarTargetsType,
               "Inputs that are held at 1 while the controller is in a hand and not paused, whatever is "
               "bound to them.",
               [&](const Value& held) {
                   for (const Value& target : held.one_or_more()) {
                       hand.controller.while_present.push_back(read_scalar_target(target).first);
                   }
               });
    root.object("bindings", "The gestures that drive each control.",
                [&](Section& table) { declare_targets(table, names, exposure, hand.controller); });
    copy_stick_modes(hand.controller.bindings);
    root.object("commands", "Gestures that control Barehand itself.",
                [&](Section& section) { declare_commands(section, names, hand.commands); });
}

}  // namespace barehand::settings
