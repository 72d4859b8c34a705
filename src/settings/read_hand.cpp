#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "settings/presets.h"
#include "settings/read.h"
#include "settings/schedule.h"

namespace barehand::settings {
namespace {

constexpr std::size_t kMaxGestures = 512;

GestureNames collect_names(const PerHand<Value>& roots, Side& side) {
    PerHand<std::vector<std::string>> own;
    GestureNames names;
    for (const Side hand : kSides) {
        side = hand;
        if (const std::optional<Value> gestures = roots[hand].find("gestures")) {
            for (const auto& entry : gestures->entries()) {
                own[hand].push_back(entry.first);
            }
            if (own[hand].size() > kMaxGestures) {
                gestures->reject(fmt::format("{} gestures; the limit is {}", own[hand].size(), kMaxGestures));
            }
        }
    }
    // JSON objects iterate in sorted order.
    std::set_union(own[kLeft].begin(), own[kLeft].end(), own[kRight].begin(), own[kRight].end(),
                   std::back_inserter(names.all));
    for (const Side hand : kSides) {
        for (const std::string& name : names.all) {
            names.defined[hand].push_back(std::binary_search(own[hand].begin(), own[hand].end(), name));
        }
    }
    return names;
}

Type profile_type() {
    Type type{.kind = Type::Kind::kChoice};
    for (const Profile& profile : known_profiles()) {
        type.choices.emplace_back(profile.name).meaning = profile.title;
    }
    return type;
}

constexpr NamedType kProfileType{"profile", "", profile_type};
constexpr NamedType kProfilesType{"profiles", "profiles",
                                  [] { return Type::one_or_more(Type::of(kProfileType)); }};
constexpr NamedType kPresetType{"preset", "", [] { return Type::choice(preset_names()); }};
constexpr NamedType kPresetsType{"presets", "presets",
                                 [] { return Type::one_or_more(Type::of(kPresetType)); }};
constexpr NamedType kBasesType{
    "bases", "presets or files",
    [] { return Type::one_or_more(Type::any_of({Type::of(kPresetType), Type::text()})); }};
constexpr NamedType kVersionType{"version", "1", [] { return Type::number({1, 1}); }};
constexpr NamedType kPathType{"path", "a path", Type::text};

void read_preset_cycle(const Value& list, std::vector<std::string_view>& cycle) {
    const std::vector<std::string_view> names = preset_names();
    for (const Value& name : list.one_or_more()) {
        const std::string_view preset = names[name.index_in(names)];
        if (std::count(cycle.begin(), cycle.end(), preset) != 0) {
            name.expected("each preset to be listed once");
        }
        cycle.push_back(preset);
    }
}

void declare_exposure(Section& root, HandExposure& exposure) {
    root.flag("enabled", exposure.enabled, "`false` turns Barehand off for the hand, or for the whole app.");
    root.flag("emulate", exposure.emulate, "Emulates a controller from the hand.");
    root.flag("sounds", exposure.sounds, "Ticks at a grab, drop, pause, sleep or haptic pulse.");
    root.choice("joints", exposure.joints, {"filtered", "raw", "hidden"},
                "Which hand joints the app receives; this does not affect gestures.");
    declare_profiles(
        root,
        "The controller profiles to emulate, in order of preference, among those that the app supports.",
        exposure.profiles);
    root.object("real_controller", "Features that Barehand adds to a real controller.",
                [&](Section& section) {
                    section.flag("model_joints", exposure.model_joints,
                                 "Synthesizes hand joints around a real controller that has none; the "
                                 "trigger curls the index finger, and the squeeze the other three.");
                    section.flag(
                        "arm_model", exposure.arm_model,
                        "Uses an arm model to position a real controller that reports only its orientation.");
                });
}

void declare_source(Section& section, SourceParams& source) {
    section.choice("use", source.use, {"auto", "hand", "controller"},
                   "Whether the hand or a real controller drives the app; `hand` also accepts joints that "
                   "the runtime says come from a controller.");
    section.milliseconds("put_down_after_ms", source.put_down_after, {0, 60'000},
                         "A real controller must be still for this long to count as put down.");
    section.millimetres("put_down_beyond_mm", source.put_down_beyond_m, {0, 3000},
                        "The hand must also be this far from the controller for it to count as put down.");
}

void declare_display(Section& section, DisplayOptions& display) {
    section.enabled_flag(display.enabled, "`false` draws nothing in the headset, and leaves no menu.");
    section.flag("notices", display.notices, "Shows brief notices, and a card of the gestures at first use.");
    section.flag("marks", display.marks,
                 "Marks a held gesture, a dragged stick, an armed trigger and a lost hand.");
    section.choice("hands", display.hands, {"never", "awake", "always"},
                   "When the hand is drawn as a skeleton, outside the menu.");
}

void declare_hand(Section& root, const GestureNames& names, Side side, Settings& settings) {
    HandParams& hand = settings.pipeline[side];
    HandExposure& exposure = settings.exposures[side];
    declare_exposure(root, exposure);
    root.object("display", "What Barehand draws in the headset.",
                [&](Section& section) { declare_display(section, settings.display[side]); });
    root.object("source", "How Barehand chooses between the hand and a real controller.",
                [&](Section& section) { declare_source(section, hand.source); });
    root.object("filter", "Steadies the joints.",
                [&](Section& section) { declare_filter(section, hand.filter); });
    declare_poses(root, hand.controller);
    declare_gestures(root, names, hand);
    root.flag("free_little_finger", hand.intent.free_little_finger,
              "A hand whose little finger is held out is never a fist, however far the index bends.");
    declare_bindings(root, names, exposure, hand);
    declare_holds(root, names, hand);
    root.value("awake", kGestureNameType,
               "While this gesture is off, the hand's controller and joints are hidden from the app, unless "
               "a click has begun.",
               [&](const Value& name) { hand.awake = names.resolve(name).gesture; });
    root.flag("one_hand", hand.controller.one_hand, "Only one hand at a time is a controller.");
    root.choice("working_hand", hand.working_hand, {"both", "either", "left", "right"},
                "Only this hand is used, and the other side's controller is parked; `either` detects which "
                "hand you use.");
    root.value("preset_cycle", kPresetsType,
               {"The presets that the command `next_preset` steps through.", "all"},
               [&](const Value& list) { read_preset_cycle(list, exposure.preset_cycle); });
    root.hint_unless({"one_hand"},
                     !hand.controller.one_hand || hand.working_hand == WorkingHand::Choice::kBoth,
                     R"("working_hand": "both")");
    root.hint_unless({"preset_cycle"}, binds_command(hand, Command::kNextPreset),
                     R"(a gesture for "next_preset")");
    root.hint_unless({"held_poses"}, exposure.joints != HandExposure::Joints::kHidden,
                     "joints that the app sees");
    root.hint_unless({"bindings", "profiles", "while_present", "handles"}, exposure.emulate,
                     R"("emulate": true)");
}

void declare_unread_hand(Section& root) {
    Settings settings;
    declare_hand(root, {}, kLeft, settings);
}

constexpr NamedType kHandType{"hand", "any of the keys below",
                              [] { return Section::type_of(declare_unread_hand); }};

/// Turns one_hand on for both hands if either sets it. It stays off unless both hands emulate a controller
/// and both are working hands, since otherwise there is nothing to alternate between.
void resolve_one_hand(Settings& settings) {
    const bool is_asked_for =
        settings.pipeline[kLeft].controller.one_hand || settings.pipeline[kRight].controller.one_hand;
    const bool has_two = std::ranges::all_of(settings.exposures, &HandExposure::makes_controller) &&
                         working_hand_of(settings.pipeline) == WorkingHand::Choice::kBoth;
    for (HandParams& hand : settings.pipeline) {
        hand.controller.one_hand = is_asked_for && has_two;
    }
}

}  // namespace

void declare_profiles(Section& section, const About& about, std::vector<const Profile*>& profiles) {
    section.value("profiles", kProfilesType, about, [&](const Value& listed) {
        std::vector<std::string_view> names;
        for (const Profile& profile : known_profiles()) {
            names.push_back(profile.name);
        }
        for (const Value& name : listed.one_or_more()) {
            profiles.push_back(&known_profiles()[name.index_in(names)]);
        }
    });
}

void declare_header(Section& root, FileHeader& header) {
    root.value("version", kVersionType, {"The version of the format.", "1"}, [](const Value& version) {
        if (!version.is(1)) {
            version.expected("the number 1, the only version that this release reads");
        }
    });
    root.value("extends", kBasesType,
               "The presets and files that this file builds on, in order; a path is relative to this file.",
               [&](const Value& bases) {
                   for (const Value& base : bases.one_or_more()) {
                       if (header.extends.emplace_back(base.text()).empty()) {
                           base.expected("the name of a preset or a file");
                       }
                   }
               });
    root.value("without", kPresetsType, "Presets to leave out, though a file of lower priority extends them.",
               [&](const Value& names) {
                   for (const Value& name : names.one_or_more()) {
                       header.without.push_back(presets()[name.index_in(preset_names())].name);
                   }
               });
    root.choice("dominant_hand", header.dominant_hand, {"left", "right"},
                "`left` mirrors the map and every preset for a left-handed player.");
    // The keys under "left" and "right" are read after merging, so only their type is checked here.
    const auto check_hand = [](const Value& hand) { hand.object([](Section& /*section*/) {}); };
    root.value("left", kHandType, "Settings for the left hand alone.", check_hand);
    root.value("right", kHandType, "Settings for the right hand alone.", check_hand);
    root.value("$schema", kPathType, "The schema, for your editor.", [](const Value& /*path*/) {});
}

Type header_type() {
    FileHeader header;
    return Section::type_of([&](Section& root) { declare_header(root, header); });
}

Type file_type() {
    Type type = header_type();
    std::ranges::move(kHandType.define().members, std::back_inserter(type.members));
    return type;
}

Settings read_settings(const PerHand<Value>& roots, Side& side) {
    Settings settings;
    GestureNames names = collect_names(roots, side);
    for (const Side hand : kSides) {
        names.side = side = hand;
        roots[hand].object([&](Section& root) { declare_hand(root, names, hand, settings); });
    }
    resolve_one_hand(settings);
    schedule_gestures(settings.pipeline, side);
    return settings;
}

}  // namespace barehand::settings
