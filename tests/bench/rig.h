#pragma once

#include <vector>

#include "bench/game.h"
#include "bench/scenes.h"
#include "support/test_app.h"

namespace barehand::bench {

/// The game on the replay runtime, with a story's frames in an endless loop.
struct Rig {
    explicit Rig(const test::Options& options, const sim::Story& story = busy_hands(), int copies = 1,
                 std::uint32_t set_priority = 0)
        : frames(story.frames()), app(options), game(app, copies, set_priority) {}

    /// Gives the runtime its next frame. This is the rig's work, and no part of the app's.
    void feed() { app.runtime().push(frames[static_cast<std::size_t>(game.tally.frames) % frames.size()]); }

    /// Ends a frame, waits for the next, begins it, polls events and reads input.
    void run_frame() {
        app.next_frame();
        game.frame(app.time());
    }

    void play(std::size_t count) {
        for (std::size_t frame = 0; frame < count; ++frame) {
            feed();
            run_frame();
        }
    }

    std::vector<trace::Frame> frames;
    test::TestApp app;
    Game game;
};

}  // namespace barehand::bench
