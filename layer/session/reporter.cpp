#include "layer/session/reporter.h"

#include <fmt/format.h>

#include <algorithm>

#include "layer/actions/recorded_device.h"
#include "platform/log.h"
#include "platform/log_phrases.h"

namespace barehand::layer {
namespace {

void log_info(std::string_view message) { platform::log(platform::LogLevel::kInfo, message); }

}  // namespace

void Reporter::on_settings(const ActiveSettings& settings) {
    monitor_.show_settings_errors(settings.errors());
    has_unreported_settings_ = true;
}

void Reporter::on_tracking_attempt(const std::string& obstacle) {
    if (obstacle.empty()) {
        XrInstanceProperties properties{XR_TYPE_INSTANCE_PROPERTIES};
        runtime_.xr.GetInstanceProperties(runtime_.instance, &properties);
        log_info(fmt::format("{}{}", platform::phrase::kTracking, properties.runtimeName));
    } else if (std::exchange(logged_obstacle_, obstacle) != obstacle) {
        platform::log(platform::LogLevel::kWarning,
                      fmt::format("{}{}", platform::phrase::kNotTracking, obstacle));
    }
}

void Reporter::on_attach(const Catalog& catalog, const SessionActions& actions,
                         const settings::Settings& settings) const {
    std::string names;
    for (const auto& [path, suggestion] : catalog.suggestions()) {
        if (!suggestion.bindings.empty()) {
            names += fmt::format("{}{}{}", names.empty() ? "" : " ", runtime_.text(path),
                                 suggestion.profile == nullptr ? " (cannot be emulated)" : "");
        }
    }
    log_info(fmt::format("{}{}", platform::phrase::kSuggested, names.empty() ? "nothing" : names));

    if (std::ranges::none_of(settings.offers, &settings::Offer::makes_controller)) {
        log_info(platform::phrase::kNotEmulating);
    } else if (actions.bound_profiles().empty()) {
        log_info(platform::phrase::kNoneChosen);
    }
}

bool Reporter::before_step(const RawFrame& raw) {
    if (recording::Recorder* recorder = monitor_.recorder()) {
        recorder->add(raw);
    }
    return wants_diagnostics_ = monitor_.wants_diagnostics();
}

void Reporter::after_step(const Pipeline& pipeline) {
    if (wants_diagnostics_) {
        monitor_.take_diagnostics(pipeline);
    }
}

void Reporter::after_sync(SessionActions& actions, const Pipeline& pipeline, World& world, XrTime time) {
    const bool has_new_settings = std::exchange(has_unreported_settings_, false);
    for (const Side side : kSides) {
        const Profile* profile = actions.emulated_profile(side);
        if (std::exchange(reported_profiles_[side], profile) == profile && !has_new_settings) {
            continue;
        }
        monitor::Presentation presentation{profile, {}, pipeline.params()};
        for (const BoundProfile& bound : actions.bound_profiles()) {
            presentation.bound_channels |= bound.profile == profile ? bound.channels[side] : ChannelSet{};
        }
        monitor_.present(side, presentation);
    }
    if (recording::Recorder* recorder = monitor_.recorder()) {
        recorder->add_devices({recorded_device(kLeft, actions.probe(), world, time),
                               recorded_device(kRight, actions.probe(), world, time)});
    }
}

void Reporter::on_interruption() {
    if (recording::Recorder* recorder = monitor_.recorder()) {
        recorder->add_interruption();
    }
}

}  // namespace barehand::layer
