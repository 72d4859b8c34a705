#pragma once

#include <filesystem>
#include <fstream>
#include <mutex>
#include <vector>

#include "action/input_groups.h"
#include "pipeline/frame.h"
#include "trace/frame.h"

namespace barehand {
struct Profile;
}

namespace barehand::monitor {

/// Holds the stamp of a file that the user has said may be replaced, once there is a frame to replace it
/// with.
inline constexpr const char* kReplaceVariable = "BAREHAND_PRIVATE_REPLACE";
/// Changes when the file does.
std::string stamp_of(const std::filesystem::path& file);
/// The name to use where the first `number - 1` are taken: a.jsonl, a-2.jsonl, a-3.jsonl.
std::filesystem::path numbered(std::filesystem::path file, int number);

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
    static constexpr std::size_t kUsualCapacity = 4096;

    // For the thread that writes.
    /// The file is made when there is a first frame. If its name is taken, it gets a number.
    void start(std::filesystem::path file, trace::Header header, std::size_t capacity = kUsualCapacity);
    /// Writes what has been queued, except for the newest frame, which may yet be given its controllers.
    void flush();
    /// Writes the rest.
    void stop();

    // For the app's threads. While nothing is being recorded they do nothing.
    void add(const RawFrame& raw);
    /// For the newest frame, and for those that follow until the next call.
    void add_devices(const PerHand<RecordedDevice>& devices);
    /// The layer has forgotten the hands, as it does without focus.
    void add_interruption();

private:
    struct Moment {
        RawFrame raw;
        PerHand<RecordedDevice> devices;
        std::size_t dropped_before = 0;
        bool after_interruption = false;
    };

    void write_queued(bool all);
    bool open_file();
    void write_moment(const Moment& moment);

    std::mutex mutex_;  // guards these five
    std::vector<Moment> queue_;
    std::size_t capacity_ = 0;
    PerHand<RecordedDevice> devices_;
    std::size_t dropped_ = 0;
    bool interrupted_ = false;

    std::vector<Moment> writing_;
    std::filesystem::path path_;
    trace::Header header_;
    std::ofstream file_;
    std::optional<Time> epoch_;
    Time last_t_{0};
    Pose room_;
};

}  // namespace barehand::monitor
