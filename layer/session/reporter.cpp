#include "layer/session/reporter.h"

#include <fmt/format.h>

#include <algorithm>

#include "layer/actions/recorded_device.h"
#include "platform/log.h"

namespace barehand::layer {
namespace {

void log_info(std::string_view message) { platform::log(platform::LogLevel::kInfo, message); }

}  // namespace

void report_settings(link::Service& service, const settings::Settings& settings) {
    service.set_sounds(std::ranges::any_of(settings.exposures, &settings::HandExposure::sounds));
    service.status().update([&](link::Status& status) {
        status.opt_in = settings.enabled() ? link::OptIn::kEnabled : link::OptIn::kDisabled;
        status.settings_errors = settings.errors;
    });
}

void report_missing_support(link::Service& service, std::string_view cause) {
    const std::string message = fmt::format("{}, so the app runs as if Barehand were absent", cause);
    platform::log(platform::LogLevel::kWarning, message);
    service.status().update([&](link::Status& status) { status.missing_support = message; });
}

void report_failure(link::Service& service, std::string_view message) noexcept {
    platform::log(platform::LogLevel::kError, message);
    try {
        service.status().update([&](link::Status& status) { status.internal_failure = message; });
    } catch (const std::exception&) {
        return;  // running out of memory may be the failure
    }
}

void Reporter::on_tracking_attempt(const std::string& obstacle) {
    if (obstacle.empty()) {
        XrInstanceProperties properties{XR_TYPE_INSTANCE_PROPERTIES};
        runtime_.xr.GetInstanceProperties(runtime_.instance, &properties);
        const std::string name =
            properties.runtimeName[0] != '\0' ? properties.runtimeName : "an unnamed runtime";
        log_info("tracking hands on " + name);
        service_.status().update([&](link::Status& status) {
            status.runtime = name;
            status.tracking_obstacle.clear();
        });
    } else if (std::exchange(logged_obstacle_, obstacle) != obstacle) {
        platform::log(platform::LogLevel::kWarning, "no hands are tracked yet: " + obstacle);
        service_.status().update([&](link::Status& status) { status.tracking_obstacle = obstacle; });
    }
}

void Reporter::on_attach(const Catalog& catalog, const SessionActions& actions,
                         const settings::Settings& settings) const {
    std::vector<link::SuggestedProfile> suggested;
    for (const auto& [path, suggestion] : catalog.suggestions()) {
        if (!suggestion.bindings.empty()) {
            suggested.push_back({runtime_.text(path), suggestion.profile != nullptr});
        }
    }
    log_info("the app suggested: " + link::describe(suggested));

    link::Emulation emulation = link::Emulation::kPossible;
    if (std::ranges::none_of(settings.exposures, &settings::HandExposure::makes_controller)) {
        emulation = link::Emulation::kOffInSettings;
        log_info("the settings make no controller from either hand");
    } else if (actions.bound_profiles().empty()) {
        emulation = link::Emulation::kNoUsableProfile;
        log_info("no controller that the app suggested can be emulated");
    }
    service_.status().update([&](link::Status& status) {
        status.suggested_profiles = suggested;
        status.emulation = emulation;
    });
}

bool Reporter::before_step(const RawFrame& raw) {
    if (recording::Recorder* recorder = service_.recorder()) {
        recorder->add(raw);
    }
    return wants_diagnostics_ = service_.diagnostics().is_wanted();
}

void Reporter::after_step(const Pipeline& pipeline) {
    if (wants_diagnostics_) {
        service_.diagnostics().publish(pipeline);
    }
}

void Reporter::after_sync(SessionActions& actions, const Pipeline& pipeline, World& world, XrTime time) {
    const bool has_new_settings = std::exchange(has_unreported_settings_, false);
    for (const Side side : kSides) {
        const Profile* profile = actions.emulated_profile(side);
        if (std::exchange(reported_profiles_[side], profile) == profile && !has_new_settings) {
            continue;
        }
        link::Presentation presentation{profile, {}, pipeline.params()};
        for (const BoundProfile& bound : actions.bound_profiles()) {
            presentation.bound_channels |= bound.profile == profile ? bound.channels[side] : ChannelSet{};
        }
        service_.presentations().set(side, presentation);
    }
    if (recording::Recorder* recorder = service_.recorder()) {
        recorder->add_devices({recorded_device(kLeft, actions.probe(), world, time),
                               recorded_device(kRight, actions.probe(), world, time)});
    }
}

void Reporter::on_interruption() {
    if (recording::Recorder* recorder = service_.recorder()) {
        recorder->add_interruption();
    }
}

}  // namespace barehand::layer
