#include "bench/scenes.h"

#include <fstream>
#include <nlohmann/json.hpp>

#include "support/sandbox.h"

namespace barehand::bench {
namespace {

using nlohmann::json;

/// Adds the suffix wherever `value` names a gesture or a group.
json renamed(json value, const json& gestures, const std::string& suffix, bool is_group = false) {
    if (value.is_string() && (is_group || gestures.contains(value))) {
        return value.get<std::string>() + suffix;
    }
    if (value.is_structured()) {
        for (const auto& [key, part] : value.items()) {
            part = key == "signal" ? part : renamed(part, gestures, suffix, key == "group");
        }
    }
    return value;
}

}  // namespace

sim::Story busy_hands() {
    sim::Story story({.noise_mm = 0.6F});
    story.head.turn_to(sim::yaw_pitch_roll(15, -10), 5).turn_to(Quat::Identity(), 5);
    for (const Side side : kSides) {
        sim::HandActor& hand = story.hand(side);
        const Vec3 home = hand.pose_at(0).position;
        hand.hold(side == kLeft ? 0.2 : 0.5);
        for (const Finger finger : {kIndex, kMiddle, kRing, kLittle}) {
            hand.shape(sim::pinch(finger), 0.15)
                .hold(0.2)
                .move_by({mirror_sign(side) * 0.06F, 0.04F, 0}, 0.5);
            hand.shape(sim::relaxed(), 0.15).move_to(home, 0.5);
        }
        hand.shape(sim::fist(), 0.2)
            .move_by({0, 0.1F, 0.1F}, 0.8)
            .meanwhile()
            .turn_to(sim::palm_inward(), 0.8);
        hand.move_by({0, 0.1F, -0.45F}, 0.3).meanwhile().hold(0.2);
        hand.at(hand.now() - 0.1).shape(sim::relaxed(), 0.06).hold(0.3);
        hand.move_to(home, 1.5).meanwhile().turn_to(sim::at_ease(), 1.5);
    }
    return story;
}

std::string multiplied_defaults(int copies) {
    const json defaults =
        json::parse(test::read_file(test::source_dir() / "config/default.json"), nullptr, true, true);
    const json& gestures = defaults.at("gestures");
    json config;
    for (int copy = 0; copy < copies; ++copy) {
        const std::string suffix = copy == 0 ? "" : "_" + std::to_string(copy);
        for (const auto& [name, gesture] : gestures.items()) {
            config["gestures"][name + suffix] = renamed(gesture, gestures, suffix);
        }
        for (const auto& [control, bound] : defaults.at("bindings").items()) {
            for (const json& binding : bound.is_array() ? bound : json::array({bound})) {
                config["bindings"][control].push_back(renamed(binding, gestures, suffix));
            }
        }
    }
    return config.dump();
}

double resident_kb() {
    // Unlike /proc/self/status, this is counted page by page when it is read.
    std::ifstream rollup("/proc/self/smaps_rollup");
    std::string word;
    while (rollup >> word && word != "Rss:") {
    }
    rollup >> word;
    return std::stod(word);
}

}  // namespace barehand::bench
