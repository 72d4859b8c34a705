#include "tools/cli/teach/teach.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "platform/log.h"
#include "settings/load.h"
#include "settings/merge.h"
#include "settings/settings.h"
#include "tools/cli/common/failure.h"
#include "tools/cli/common/printing.h"
#include "tools/cli/teach/collisions.h"
#include "tools/cli/teach/training_io.h"

namespace barehand::cli {
namespace {

constexpr int kTaughtHoldMs = 150;  // Longer than a hand takes to pass through a shape.

void check_arguments(const std::string& name, double within_deg) {
    constexpr std::size_t kLongestNameBytes = 100;
    const bool is_text = platform::printable(name) == name && name.find_first_of("\"\\") == std::string::npos;
    if (name.empty() || name.size() > kLongestNameBytes || !is_text) {
        throw Failure(
            kBadUsage,
            fmt::format("a gesture's name is 1 to {} bytes of UTF-8, with no quotes, backslashes or "
                        "control characters",
                        kLongestNameBytes));
    }
    if (!(within_deg >= 1 && within_deg <= 90)) {
        throw Failure(kBadUsage, "--within must be from 1 to 90 degrees");
    }
}

bool defines(const PipelineParams& params, const std::string& name) {
    return std::any_of(params.begin(), params.end(), [&](const HandParams& hand) {
        const std::vector<Gesture>& gestures = hand.gestures.gestures;
        return std::any_of(gestures.begin(), gestures.end(),
                           [&](const Gesture& each) { return each.name == name; });
    });
}

/// The shape to teach. If both hands hold one, this takes the one that is further from a relaxed hand.
HeldShape held_shape_in(const TrainingOptions& options) {
    constexpr double kMinShare = 0.5;
    constexpr std::size_t kMaxSamples = 20'000;
    PerHand<std::vector<ShapeSample>> samples;
    read_hands(options, [&](Side side, double time_s, const Joints& joints) {
        if (samples[side].size() == kMaxSamples) {
            throw Failure(
                kBadInput,
                options.trace + ": too long for one pose; choose a few seconds with --from and --to");
        }
        samples[side].push_back({time_s, bone_directions(joints, side), joints});
    });
    std::optional<HeldShape> best;
    for (const Side side : kSides) {
        // A hand with less than half as many samples as the other is ignored.
        if (samples[side].empty() || 2 * samples[side].size() < samples[other(side)].size()) {
            continue;
        }
        const HeldShape held = find_held_shape(side, samples[side]);
        if (held.share >= kMinShare &&
            (!best || degrees_from_rest(held.bones) > degrees_from_rest(best->bones))) {
            best = held;
        }
    }
    if (!best) {
        throw Failure(kBadInput,
                      options.trace +
                          ": no pose is held for half of the time; choose its seconds with --from and --to");
    }
    return *best;
}

nlohmann::json gesture_for(const HeldShape& shape, double within_deg) {
    nlohmann::json bones = nlohmann::json::array();
    for (const double number : shape.bones.reshaped()) {
        bones.push_back(std::round(number * 1000) / 1000);
    }
    return {{"template", {{"bones", bones}, {"within_deg", within_deg}}},
            {"group", settings::kTaughtGroup},
            {"hold_ms", kTaughtHoldMs}};
}

}  // namespace

void teach(const std::string& name, double within_deg, const TrainingOptions& options) {
    check_arguments(name, within_deg);
    settings::ManagedFile managed = open_managed_file(options, settings::taught_file());
    std::vector<settings::Origin> origins = settings::origins_for("", "");
    if (options.out) {
        origins.push_back({*options.out});
    }
    const settings::Loaded loaded = settings::load(origins);
    const bool is_again = managed.json["gestures"].contains(name);
    if (!is_again && defines(loaded.settings->pipeline, name)) {
        throw Failure(kBadUsage,
                      fmt::format("there is already a gesture called \"{}\"; choose another name", name));
    }

    const HeldShape shape = held_shape_in(options);
    const std::vector<Collision> collisions =
        find_collisions(name, shape, within_deg, loaded.settings->pipeline);
    managed.update(
        [&](nlohmann::json& latest) { latest["gestures"][name] = gesture_for(shape, within_deg); });

    std::vector<std::string> warnings = overridden_gestures(managed);
    nlohmann::json collides_with = nlohmann::json::array();
    for (const Collision& collision : collisions) {
        warnings.push_back(collision.warning);
        if (!collision.gesture.empty()) {
            collides_with.push_back(collision.gesture);
        }
    }
    if (options.as_json) {
        print_json({{"name", name},
                    {"file", managed.path().string()},
                    {"hand", name_of(shape.side)},
                    {"from_s", shape.from_s},
                    {"to_s", shape.to_s},
                    {"samples", shape.count},
                    {"collides_with", collides_with},
                    {"warnings", warnings}});
    } else {
        print_line(fmt::format(
            "Taught \"{}\"{} from the {} hand: {} from {:.1f} s to {:.1f} s. It works on either hand.", name,
            is_again ? " again" : "", name_of(shape.side), counted(shape.count, "sample"), shape.from_s,
            shape.to_s));
        print_line("Written to " + managed.path().string());
        print_line(fmt::format(R"(Bind it in {}, as in: {{ "bindings": {{ "primary": "{}" }} }})",
                               options.out ? "a file that extends that one" : "config.json beside it", name));
    }
    for (const std::string& warning : warnings) {
        print_diagnostic("warning", warning);
    }
}

}  // namespace barehand::cli
