#pragma once

#include <fstream>
#include <functional>
#include <memory>

#include "tools/cli/app/installation.h"
#include "tools/cli/app/touch_observer.h"
#include "tools/cli/common/progress_bar.h"
#include "trace/reader.h"

namespace barehand::cli {

struct RigOptions {
    std::optional<std::string> config;
    bool reports_every_step = false;
    bool as_recorded_app = false;  // with the user's own files for the app that the trace names
};

/// An app on the replay runtime, with the layer between them, ready to play one trace. Throws Failure.
class ReplayRig {
public:
    /// Returns whether to go on.
    using EachFrame = std::function<bool(const trace::Frame& raw, const trace::Frame& seen)>;

    ReplayRig(const std::string& trace_name, const trace::Header& header, const RigOptions& options);

    void play(trace::Reader& reader, ProgressBar& progress, const EachFrame& each);
    /// The runtime's time for the latest frame.
    [[nodiscard]] Time display_time() const { return Time(app_->time()); }
    /// Ends the app, and opens the reports of every step that the options asked for. The stream is unreadable
    /// if the layer could not write them.
    std::ifstream finish();

private:
    void use_users_settings(const trace::Header& header) const;

    std::filesystem::path users_config_dir_;
    app::Installation installation_;
    app::Isolation isolation_;
    std::string launch_id_;
    std::unique_ptr<app::App> app_;
};

}  // namespace barehand::cli
