#pragma once

#include <atomic>

#include "link/channel.h"
#include "trace/recording/recorder.h"

namespace barehand::link {

/// Starts and stops an app's recorder. All but recorder() is for the thread that writes.
class RecordingControl {
public:
    /// Null unless a recording is under way.
    [[nodiscard]] recording::Recorder* recorder() {
        return is_recording_.load(std::memory_order_relaxed) ? &recorder_ : nullptr;
    }

    /// Call once, before any recording. `has_data_source` is whether the runtime says where joints come from.
    void describe_app(const Identity& identity, bool has_data_source);
    /// Records until stop(), whatever is requested.
    void record_from_start(const std::filesystem::path& file);
    /// Follows the channel's request to record, and writes the frames that are queued.
    void poll(const Channel* channel);
    void stop();

private:
    trace::Header header_;
    recording::Recorder recorder_;
    bool records_from_start_ = false;
    std::atomic<bool> is_recording_ = false;
};

}  // namespace barehand::link
