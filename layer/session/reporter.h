#pragma once

#include "layer/actions/session_actions.h"
#include "layer/session/active_settings.h"
#include "link/monitor.h"

namespace barehand::layer {

/// Tells the outside what a session does: the log, a recording, and the `barehand` command.
class Reporter {
public:
    Reporter(const Runtime& runtime, monitor::Monitor& monitor) : runtime_(runtime), monitor_(monitor) {}

    void on_settings(const ActiveSettings& settings);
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
    monitor::Monitor& monitor_;
    std::string logged_obstacle_;
    PerHand<const Profile*> reported_profiles_{};
    bool has_unreported_settings_ = false;
    bool wants_diagnostics_ = false;
};

}  // namespace barehand::layer
