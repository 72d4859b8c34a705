#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/hand/skeleton.h"

// The hand-trace format in memory; docs/reference/traces.md describes it.
namespace barehand::trace {

inline constexpr std::string_view kFormatName = "hand-trace";
inline constexpr int kFormatVersion = 1;
inline constexpr std::string_view kTouchProfile = "/interaction_profiles/oculus/touch_controller";

/// The runtime quirk of not reporting whether joints come from a hand or a controller.
inline constexpr std::string_view kWithoutDataSource = "without:XR_EXT_hand_tracking_data_source";

/// The first line of a trace.
struct Header {
    bool simulated = false;
    std::vector<std::string> runtime_quirks;
    std::map<std::string, std::string> notes;  // Every other key whose value is a string.
};

/// A controller's inputs, by their path below "input/", such as "trigger/value". A boolean is 0 or 1.
class Inputs {
public:
    struct Entry {
        std::string path;
        float value = 0;
    };

    [[nodiscard]] std::optional<float> find(std::string_view path) const;
    /// An input that is not listed is at rest.
    float operator[](std::string_view path) const { return find(path).value_or(0.0F); }
    void set(std::string_view path, float value);
    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

private:
    std::vector<Entry> entries_;
};

bool is_boolean_input(std::string_view path);

/// A real controller.
struct Device {
    bool active = false;
    std::string profile;  // Empty means Touch.
    std::optional<Pose> grip;
    std::optional<Pose> aim;
    bool position_tracked = true;
    Inputs inputs;
};

/// A controller as an app saw it, real or emulated. It is written, and never read back.
struct SeenController {
    bool active = false;
    bool tracked = false;
    std::optional<Pose> grip;
    std::optional<Pose> aim;
    std::optional<Vec3> velocity;  // The grip's linear velocity, in m/s.
    Inputs inputs;
};

enum class DataSource { kUnobstructed, kController };

/// One side of a frame: the hand's joints, and any controller on that side.
struct Hand : HandSample {
    DataSource data_source = DataSource::kUnobstructed;
    std::optional<Pose> aim;        // The runtime's own aim pose.
    bool orientation_only = false;  // The runtime withholds the joints' positions.
    bool system_gesture = false;
    bool menu_pressed = false;
    std::string label;
    Device device;
    SeenController controller;
};

/// One line of a trace after the header.
struct Frame {
    Time t{};
    std::optional<Pose> head;
    std::optional<Pose> eyes;
    PerHand<Hand> hands;
    bool focused = true;
    bool worn = true;
    bool resumed = false;            // The player pressed Resume in the headset's menu.
    std::optional<Pose> recentre;    // The origin of LOCAL space from this frame on.
    std::size_t dropped_before = 0;  // How many frames the recorder dropped just before this one.
};

/// Uses double precision, because a float would lose the precision that frame times need within an hour.
inline double to_seconds(Time time) { return std::chrono::duration<double>(time).count(); }
inline Time from_seconds(double seconds) {
    return std::chrono::round<Time>(std::chrono::duration<double>(seconds));
}

}  // namespace barehand::trace
