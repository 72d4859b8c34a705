#pragma once

#include <array>
#include <string>
#include <vector>

#include "support/test_app.h"

namespace barehand::test {

/// Everything that an app reads of one hand.
struct HandObservation {
    MovingHand hand;
    std::array<Location, 2> poses;  // grip and aim
    std::vector<float> levels;      // each button, the trigger, the squeeze, and the stick's y and x
};

/// A game that binds two profiles, and tracks its keys only through changedSinceLastSync, as some engines do.
class GameApp : public TestApp {
public:
    /// `settings` is the JSON text of the user's file.
    explicit GameApp(const std::string& settings = "{}", const std::vector<std::string>& quirks = {});

    /// Shows a frame, syncs and reads the edges.
    void show(const trace::Frame& frame);
    /// Reads the edges of the latest sync. Throws if a key was released without an edge.
    void read_edges(XrResult synced);
    [[nodiscard]] HandObservation observe(Side side, XrTime when, XrSpace base = XR_NULL_HANDLE) const;
    /// Holds the last frame for long enough that a pulse ends, and names what stays pressed.
    std::string still_pressed();

    /// Saves the user's file, and returns once the layer has read it.
    void reconfigure(const std::string& settings) const;

    std::vector<XrAction> buttons;
    XrAction grip = XR_NULL_HANDLE;
    XrAction buzz = XR_NULL_HANDLE;
    PerHand<std::array<XrSpace, 2>> spaces{};
    long presses = 0;

private:
    struct Key {
        std::string name;
        XrAction action = XR_NULL_HANDLE;
        app::Subaction hand;
        bool is_down = false;
    };

    [[nodiscard]] std::string pressed() const;
    XrAction bind_in_both(XrActionType type, const std::string& input);

    std::vector<Key> keys_;
    std::array<XrAction, 2> pulls_{};
    XrAction stick_ = XR_NULL_HANDLE;
    PerHand<XrHandTrackerEXT> trackers_{};
};

/// Names the first invalid output. Empty if everything flagged valid is finite, with unit quaternions, and
/// every input is in range.
std::string flaw_in(const HandObservation& observation);

/// A user's file that chooses each preset, and one that changes nothing.
std::vector<std::string> all_shipped_settings();

}  // namespace barehand::test
