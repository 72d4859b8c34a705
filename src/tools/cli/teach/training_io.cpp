#include "tools/cli/teach/training_io.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "settings/provenance.h"
#include "settings/read.h"
#include "tools/cli/common/failure.h"
#include "tools/cli/common/output_file.h"
#include "tools/cli/common/progress_bar.h"
#include "trace/reader.h"

namespace barehand::cli {
namespace {

bool is_measured(const trace::Hand& hand) {
    constexpr float kLongestBoneM = 0.2F;
    bool is_plausible = std::abs(hand.joints[kPalm].pose.orientation.norm() - 1) < 0.01F;
    for (std::size_t joint = kThumbProximal; joint < kJointCount; ++joint) {
        const float length_m =
            (hand.joints[joint].pose.position - hand.joints[parent_of(joint)].pose.position).norm();
        is_plausible =
            is_plausible && length_m < kLongestBoneM && (length_m > 0 || parent_of(joint) == kWrist);
    }
    return hand.active && hand.tracked && is_plausible &&
           hand.data_source == trace::DataSource::kUnobstructed && !hand.orientation_only;
}

}  // namespace

void read_frames(const TrainingOptions& options, const std::function<void(const trace::Frame&)>& take) {
    if (!(options.from_s <= options.to_s)) {
        throw Failure(kBadUsage, "--from must not be later than --to");
    }
    if (!options.hand.empty() && options.hand != name_of(kLeft) && options.hand != name_of(kRight)) {
        throw Failure(kBadUsage, fmt::format("--hand is \"{}\"; expected left or right", options.hand));
    }
    trace::Reader reader(options.trace);
    ProgressBar progress(options.trace);
    bool took_any = false;
    double last_s = 0;
    while (std::optional<trace::Frame> frame = reader.next()) {
        last_s = trace::to_seconds(frame->t);
        if (last_s >= options.from_s && last_s <= options.to_s) {
            for (const Side side : kSides) {
                trace::Hand& hand = frame->hands[side];
                hand.active = hand.tracked = frame->focused && frame->worn && is_measured(hand) &&
                                             (options.hand.empty() || options.hand == name_of(side));
                hand.device = {};
                took_any = took_any || hand.active;
            }
            take(*frame);
        }
        progress.show(reader.bytes_read());
    }
    progress.clear();
    if (reader.warning()) {
        print_diagnostic("warning", *reader.warning());
    }
    if (!took_any) {
        throw Failure(kBadInput,
                      fmt::format("{}: no {} hand is tracked in the span chosen; the trace ends at {:.1f} s",
                                  options.trace, options.hand.empty() ? "bare" : options.hand, last_s));
    }
}

void read_hands(const TrainingOptions& options,
                const std::function<void(Side, double, const Joints&)>& take) {
    read_frames(options, [&](const trace::Frame& frame) {
        for (const Side side : kSides) {
            if (frame.hands[side].active) {
                take(side, trace::to_seconds(frame.t), frame.hands[side].joints);
            }
        }
    });
}

settings::ManagedFile open_managed_file(const TrainingOptions& options, const std::filesystem::path& usual) {
    if (!options.out) {
        settings::require_config_dir();
    } else if (options.out->empty() || *options.out == kStandardOutput) {
        throw Failure(kBadUsage, "--out needs the name of a file");
    }
    return {options.out ? std::filesystem::path(*options.out) : usual, settings::kCalibrationWriter};
}

std::vector<std::string> overridden_gestures(const settings::ManagedFile& managed) {
    const settings::Loaded loaded = settings::load(settings::shared_origins());
    const std::string own = managed.path().lexically_normal().string();
    if (std::find(loaded.used.begin(), loaded.used.end(), own) == loaded.used.end()) {
        return {};
    }
    std::set<std::string> warnings;
    for (const settings::Setting& setting : settings::settings_with_origins(loaded)) {
        for (const Side side : kSides) {
            const nlohmann::json gestures =
                managed.json.value(name_of(side), managed.json).value("gestures", nlohmann::json::object());
            for (const auto& gesture : gestures.items()) {
                const auto states = [&](std::string_view condition) {
                    return setting.key == fmt::format("gestures.{}.{}", gesture.key(), condition);
                };
                const settings::Names conditions = settings::condition_keys();
                if (setting.origin != own && setting.side.value_or(side) == side &&
                    std::any_of(conditions.begin(), conditions.end(), states)) {
                    warnings.insert(fmt::format("{} wins, and states {}", setting.origin, setting.key));
                }
            }
        }
    }
    return {warnings.begin(), warnings.end()};
}

}  // namespace barehand::cli
