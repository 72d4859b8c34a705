#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "support/sandbox.h"
#include "tools/cli/app/presses.h"
#include "tools/simulator/story.h"

namespace barehand::app {
inline void PrintTo(const Press& press, std::ostream* out) { *out << describe(press); }
}  // namespace barehand::app

namespace barehand::test {

/// What an app that is bound to all of Touch saw.
struct Seen {
    std::vector<trace::Frame> frames;
    std::vector<app::Press> presses;  // in the order that they began
    std::string log;

    /// The latest frame at or before that time.
    [[nodiscard]] const trace::Frame& at(double time_s) const;
    [[nodiscard]] const trace::Hand& hand(Side side, double time_s) const { return at(time_s).hands[side]; }
    [[nodiscard]] const trace::SeenController& controller(Side side, double time_s) const {
        return hand(side, time_s).controller;
    }
    /// Throws for an input that this hand's controller lacks.
    [[nodiscard]] float input(Side side, std::string_view path, double time_s) const;

    [[nodiscard]] std::vector<app::Press> presses_of(Side side, std::string_view path) const;
    /// Each press, as "right trigger/value".
    [[nodiscard]] std::vector<std::string> pressed() const;
};

/// Does what `barehand replay` does, from memory.
Seen watch(const std::vector<trace::Frame>& frames, const Options& options = {});
inline Seen watch(const sim::Story& story, const Options& options = {}) {
    return watch(story.frames(), options);
}

std::vector<trace::Frame> read_frames(const std::filesystem::path& trace_file);

}  // namespace barehand::test
