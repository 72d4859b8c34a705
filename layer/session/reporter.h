#pragma once

#include "layer/actions/session_actions.h"
#include "link/service.h"
#include "settings/settings.h"

namespace barehand::layer {

// What becomes of an instance, for its status and the log.
void report_settings(link::Service& service, const settings::Settings& settings);
/// The layer stays off because of what the runtime lacks.
void report_missing_support(link::Service& service, std::string_view cause);
/// The layer has stopped itself.
void report_failure(link::Service& service, std::string_view message) noexcept;

/// Tells the outside what a session does: the log, a recording, and the `barehand` command.
class Reporter {
public:
    Reporter(const Runtime& runtime, link::Service& service) : runtime_(runtime), service_(service) {}

    void on_new_settings() { has_unreported_settings_ = true; }
    void on_focus(bool has_focus) { service_.set_focus(has_focus); }
    /// `obstacle` is why hands cannot be tracked, or empty now that they are.
    void on_tracking_attempt(const std::string& obstacle);
    void on_attach(const Catalog& catalog, const SessionActions& actions,
                   const settings::Settings& settings) const;

    /// Takes a step's input. Returns whether the step should measure every condition, for diagnostics.
    bool before_step(const RawFrame& raw);
    void after_step(const Pipeline& pipeline);
    void after_sync(SessionActions& actions, const Pipeline& pipeline, World& world, XrTime time);
    /// The session has dropped its hands, as it does without focus.
    void on_interruption();

private:
    const Runtime& runtime_;
    link::Service& service_;
    std::string logged_obstacle_;
    PerHand<const Profile*> reported_profiles_{};
    bool has_unreported_settings_ = false;
    bool wants_diagnostics_ = false;
};

}  // namespace barehand::layer
