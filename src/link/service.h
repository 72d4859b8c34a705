#pragma once

#include <condition_variable>
#include <thread>

#include "link/debug_log.h"
#include "link/diagnostics_feed.h"
#include "link/launch_request.h"
#include "link/presentation.h"
#include "link/recording_control.h"
#include "link/sounds.h"
#include "link/status_publisher.h"
#include "link/step_report_writer.h"

namespace barehand::link {

/// The layer's end of the link, for one OpenXR instance. A frame only hands its parts data in memory, and its
/// thread does the file work. While no command asks for anything, a step reads two flags.
class Service {
public:
    /// Opens a channel and publishes the status. That is all for an app in which the layer stays off.
    Service(Status status, LaunchRequest launch);
    ~Service();
    Service(const Service&) = delete;
    Service& operator=(const Service&) = delete;

    /// Starts the thread that answers requests, and any recording from the start. `has_data_source` is
    /// whether the runtime says where joints come from.
    void start(bool has_data_source);

    [[nodiscard]] StatusPublisher& status() { return status_; }
    [[nodiscard]] Presentations& presentations() { return presentations_; }
    [[nodiscard]] DiagnosticsFeed& diagnostics() { return diagnostics_; }
    /// Null unless a recording is under way.
    [[nodiscard]] recording::Recorder* recorder() { return recording_.recorder(); }

    /// The thread writes it to the status, so a frame may call this.
    void set_focus(bool has_focus);

    /// Whether the thread plays the sounds, as the settings may ask. Any thread may call this.
    void set_sounds(bool are_wanted) { wants_sounds_ = are_wanted; }

    /// Writes what frames have left for the status and the log, without waiting for the thread to do it.
    void flush();

private:
    void run();
    void publish_focus();
    void answer_watch_request();
    void play_sounds();

    const LaunchRequest launch_;
    StatusPublisher status_;
    Presentations presentations_;
    RecordingControl recording_;
    DebugLog debug_log_;
    std::optional<StepReportWriter> step_reports_;
    DiagnosticsFeed diagnostics_;
    std::optional<DiagnosticsFeed::Subscription> watch_;  // while a command watches
    std::atomic<bool> wants_sounds_ = false;
    bool has_failed_to_sound_ = false;
    std::optional<DiagnosticsFeed::Subscription> heard_;  // while there are sounds
    std::unique_ptr<Sounds> sounds_;

    std::mutex mutex_;  // guards these two
    bool is_stopping_ = false;
    std::optional<bool> new_focus_;
    std::condition_variable wake_;
    std::thread thread_;
};

}  // namespace barehand::link
