#pragma once

#include <functional>
#include <memory>

#include "tools/cli/app/installation.h"
#include "tools/cli/app/touch_observer.h"
#include "tools/cli/common/progress.h"
#include "trace/reader.h"

namespace barehand::cli {

struct RigOptions {
    std::optional<std::string> config;
    std::optional<std::filesystem::path> reports_file;  // whole once the rig is gone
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

private:
    void take_users_settings(const trace::Header& header) const;

    std::filesystem::path users_config_dir_;
    app::Installation installation_;
    app::Isolation isolation_;
    std::unique_ptr<app::App> app_;
};

}  // namespace barehand::cli
