#include <fmt/format.h>

#include <algorithm>

#include "settings/presets.h"
#include "settings/read.h"
#include "settings/schedule.h"

namespace barehand::settings {
namespace {

constexpr std::size_t kMostGestures = 512;

GestureNames collect_names(const PerHand<Value>& roots, Side& side) {
    PerHand<std::vector<std::string>> own;
    GestureNames names;
    for (const Side hand : kSides) {
        side = hand;
        if (const std::optional<Value> gestures = Section(roots[hand]).find("gestures")) {
            for (const auto& entry : gestures->entries()) {
                own[hand].push_back(entry.first);
            }
            if (own[hand].size() > kMostGestures) {
                gestures->reject(
                    fmt::format("{} gestures; the limit is {}", own[hand].size(), kMostGestures));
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

std::vector<const Profile*> read_profiles(Section& section) {
    std::vector<const Profile*> profiles;
    if (const std::optional<Value> listed = section.find("profiles")) {
        std::vector<std::string_view> names;
        for (const Profile& profile : known_profiles()) {
            names.push_back(profile.name);
        }
        for (const Value& name : listed->one_or_more()) {
            profiles.push_back(&known_profiles()[name.index_in(names)]);
        }
    }
    return profiles;
}

void read_turn(Section& section, Quat& orientation) {
    if (const std::optional<Value> turn = section.find("turn_deg")) {
        const Vec3 angles = from_degrees(1) * turn->triple({-180, 180});
        orientation = Eigen::AngleAxisf(angles.y(), Vec3::UnitY()) *
                      Eigen::AngleAxisf(angles.x(), Vec3::UnitX()) *
                      Eigen::AngleAxisf(angles.z(), Vec3::UnitZ());
    }
}

void read_offer(Section& root, Offer& offer) {
    root.flag("enabled", offer.enabled);
    root.flag("emulate", offer.emulate);
    root.choice("joints", offer.joints, {"filtered", "raw", "hidden"});
    root.object("real_controller", [&](Section& section) {
        section.flag("model_joints", offer.model_joints);
        section.flag("arm_model", offer.arm_model);
    });
    if (const std::optional<Value> cycle = root.find("preset_cycle")) {
        const std::vector<std::string_view> names = preset_names();
        for (const Value& name : cycle->one_or_more()) {
            const std::string_view preset = names[name.index_in(names)];
            if (std::count(offer.preset_cycle.begin(), offer.preset_cycle.end(), preset) != 0) {
                name.expected("each preset to be listed once");
            }
            offer.preset_cycle.push_back(preset);
        }
    }
    offer.profiles = read_profiles(root);
}

void read_source(Section& section, SourceParams& source) {
    section.choice("use", source.use, {"auto", "hand", "controller"});
    section.milliseconds("put_down_after_ms", source.put_down_after, {0, 60'000});
    section.millimetres("put_down_beyond_mm", source.put_down_beyond_m, {0, 3000});
}

void read_pointer_axis(Section& section, PointerAxis& axis) {
    for (const Profile* profile : read_profiles(section)) {
        axis.profiles.push_back(profile->name);
    }
    Quat turn = Quat::Identity();
    read_turn(section, turn);
    axis.direction = forward_of(turn);
}

void read_grip(Section& section, GripParams& grip) {
    section.choice("source", grip.source, {"palm", "arm_model", "aim", "pointer"});
    read_offset(section, grip.offset);
    if (const std::optional<Value> axes = section.find("pointer")) {
        for (const Value& axis : axes->one_or_more()) {
            axis.object([&](Section& entry) { read_pointer_axis(entry, grip.pointer.emplace_back()); });
        }
    }
}

void read_aim(Section& section, AimParams& aim, AimHoldParams& hold) {
    section.choice("source", aim.source,
                   {"shoulder", "runtime", "finger", "head", "wrist", "arm_model", "gaze"});
    if (const std::optional<Value> finger = section.find("finger")) {
        aim.finger = Finger{finger->index_in(kFingerNames)};
    }
    read_offset(section, aim.offset);
    section.flag("roll", aim.rolls);
    section.flag("hold", hold.enabled);
    section.degrees("drag_deg", hold.drag_rad, {0, 90});
    section.millimetres("drag_mm", hold.drag_m, {0, 1000});
    section.milliseconds("click_ms", hold.click, {0, 60'000});
}

void read_throw(Section& section, ThrowParams& throwing) {
    section.flag("enabled", throwing.enabled);
    section.millimetres("min_speed_mm_per_s", throwing.min_speed_m_per_s, {100, 20'000});
    section.milliseconds("follow_through_ms", throwing.follow_through, {0, 300});
    section.number("gaze_share", throwing.gaze_share, {0, 1});
}

void read_hand(Section& root, const GestureNames& names, HandParams& hand, Offer& offer) {
    // These are dealt with file by file. Asking for them here makes them suggestions for a misspelt key.
    for (const std::string_view key : {"version", "extends", "left", "right", "$schema"}) {
        if (const std::optional<Value> misplaced = root.find(key)) {
            misplaced->reject("this key belongs at the top of the file");
        }
    }
    read_offer(root, offer);
    root.object("filter", [&](Section& section) { read_filter(section, hand.filter); });
    root.object("source", [&](Section& section) { read_source(section, hand.source); });
    root.object("grip", [&](Section& section) { read_grip(section, hand.controller.grip); });
    root.object("aim",
                [&](Section& section) { read_aim(section, hand.controller.aim, hand.controller.aim_hold); });
    root.object("throw", [&](Section& section) { read_throw(section, hand.controller.throwing); });
    read_gestures(root, names, hand);
    read_bindings(root, names, hand);
    read_holds(root, names, hand);
    if (const std::optional<Value> awake = root.find("awake")) {
        hand.awake = names.resolve(*awake).gesture;
    }
    root.flag("one_hand", hand.controller.one_hand);
}

/// Either hand may ask for it, but a hand that is no controller takes no turn.
void agree_on_one_hand(Settings& settings) {
    const bool is_asked_for =
        settings.pipeline[kLeft].controller.one_hand || settings.pipeline[kRight].controller.one_hand;
    const bool has_two = std::ranges::all_of(settings.offers, &Offer::makes_controller);
    for (HandParams& hand : settings.pipeline) {
        hand.controller.one_hand = is_asked_for && has_two;
    }
}

}  // namespace

void read_offset(Section& section, Pose& offset) {
    if (const std::optional<Value> shift = section.find("offset_mm")) {
        offset.position = from_mm(1) * shift->triple({-2000, 2000});
    }
    read_turn(section, offset.orientation);
}

Settings read_settings(const PerHand<Value>& roots, Side& side) {
    Settings settings;
    GestureNames names = collect_names(roots, side);
    for (const Side hand : kSides) {
        names.side = side = hand;
        roots[hand].object(
            [&](Section& root) { read_hand(root, names, settings.pipeline[hand], settings.offers[hand]); });
    }
    agree_on_one_hand(settings);
    schedule_gestures(settings.pipeline, side);
    return settings;
}

}  // namespace barehand::settings
