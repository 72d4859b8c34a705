#pragma once

#include <optional>
#include <span>

#include "display/test_device.h"
#include "tools/cli/app/app.h"
#include "tools/simulator/story.h"
#include "ui/composition.h"

namespace barehand::test {

/// Returns when every other thread of this process is waiting. A test's frames come far faster than a game's,
/// and the display's thread would otherwise fall behind.
void let_other_threads_finish();

/// A game with graphics on the replay runtime. It submits quads of its own, and reads a trigger and a
/// squeeze.
class GraphicalGame {
public:
    /// The app must have no session yet.
    GraphicalGame(app::App& app, TestDevice& device);

    std::size_t own_layer_count = 1;
    /// The most that it has read, from either hand.
    float most_trigger = 0;
    float most_squeeze = 0;

    void start_session(const void* binding = nullptr);
    /// The two halves of a frame.
    void read_input(const trace::Frame& frame);
    void submit();
    /// Shows each frame, and lets the display keep up.
    void show(std::span<const trace::Frame> frames, const std::function<void()>& after_each = {});
    void show(const sim::Story& story, const std::function<void()>& after_each = {}) {
        show(story.frames(), after_each);
    }

    /// The display may be behind, so time all but stands still at the last frame until it has caught up.
    /// Throws std::runtime_error with `failure` if it never does.
    void show_until(const std::function<bool()>& has_caught_up, const std::string& failure,
                    const std::function<void()>& after_each = {});

    /// What reached the runtime above the game's own layers.
    [[nodiscard]] std::vector<replay::SubmittedLayer> added_layers() const;
    [[nodiscard]] std::optional<replay::SubmittedLayer> layer_of(ui::PanelId panel) const;
    /// A panel as the runtime has it, in RGBA from the top down. Empty unless it is shown.
    [[nodiscard]] std::vector<std::uint8_t> pixels_of(ui::PanelId panel) const;

private:
    app::App& app_;
    TestDevice& device_;
    XrActionSet set_;
    XrAction trigger_;
    XrAction squeeze_;
    trace::Frame last_frame_;
};

/// Shows the card and then the menu, in two sessions, and reads them back. Throws std::runtime_error unless
/// they are exactly as they were painted, and the game's graphics state is as it was.
void check_read_back(GraphicalGame& game, app::App& app, TestDevice& device);

/// Loses the device under the card, and throws std::runtime_error unless the display then goes and the game
/// plays on. False for a device that cannot be lost.
bool check_device_loss(GraphicalGame& game, app::App& app, TestDevice& device);

}  // namespace barehand::test
