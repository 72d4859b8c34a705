#pragma once

#include <filesystem>
#include <fstream>
#include <mutex>
#include <vector>

#include "action/press_levels.h"
#include "core/pipeline/frame.h"
#include "platform/files.h"
#include "trace/trace_frame.h"

namespace barehand {
struct Profile;
}

namespace barehand::recording {

/// Whether a Recorder, in any process, has this file open.
bool is_being_recorded(const std::filesystem::path& file);
/// False if the Recorder could not write all of it, or died in the middle of a frame.
bool is_whole_recording(const std::filesystem::path& file);
/// True if the Recorder was never stopped: its app crashed, was killed, or ended with its instance alive.
bool was_left_open(const std::filesystem::path& file);

/// A real controller, as it was at a sync.
struct RecordedDevice {
    Device device;
    const Profile* profile = nullptr;
    std::optional<Pose> aim;
    PressLevels controls{};
};

/// Writes what the runtime reports as a trace. The app's threads only queue frames, and never wait for the
/// disk.
class Recorder {
public:
    /// About 45 s at 90 Hz.
    static constexpr std::size_t kDefaultCapacity = 4096;

    // For the thread that writes.
    /// The file is made when there is a first frame. If its name is taken, it gets a number.
    void start(std::filesystem::path file, trace::Header header, std::size_t capacity = kDefaultCapacity);
    /// Writes what has been queued, except for the newest frame, which may yet be given its controllers.
    void flush();
    /// Writes the rest, and frees the queue.
    void stop();

    // For the app's threads. While nothing is being recorded they do nothing.
    void add(const RawFrame& raw);
    /// For the newest frame, and for those that follow until the next call.
    void add_devices(const PerHand<RecordedDevice>& devices);
    /// The layer has reset its state of the hands, as it does when it loses focus.
    void add_interruption();

private:
    struct QueuedFrame {
        RawFrame raw;
        PerHand<RecordedDevice> devices;
        std::size_t dropped_before = 0;
        bool after_interruption = false;
    };

    void write_queued(bool all);
    void open_file();
    void abandon_file(const std::error_code& cause);
    void write_frame(const QueuedFrame& queued);

    std::mutex mutex_;  // guards these five
    std::vector<QueuedFrame> queue_;
    std::size_t capacity_ = 0;
    PerHand<RecordedDevice> devices_;
    std::size_t dropped_ = 0;
    bool interrupted_ = false;

    std::vector<QueuedFrame> writing_;
    std::filesystem::path path_;
    trace::Header header_;
    std::optional<platform::FileLock> file_lock_;
    std::ofstream file_;
    std::streamoff state_at_ = 0;
    std::optional<Time> epoch_;
    Time last_t_{0};
    Pose room_;
};

}  // namespace barehand::recording
