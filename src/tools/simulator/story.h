#pragma once

#include <cstdint>
#include <functional>
#include <ostream>
#include <vector>

#include "tools/simulator/actor.h"

namespace barehand::sim {

/// The parameters of the simulated tracker and its user. The defaults give exact samples.
struct Setup {
    double rate_hz = 90;
    double tracker_hz = 0;     // The camera rate, if not 0. Samples repeat between camera frames.
    double timing_jitter = 0;  // The most that a frame may be late, as a fraction of the period, below 1.
    /// The standard deviation of the wrist's position on each axis. Each millimetre also adds 0.3° of noise
    /// to the wrist's orientation and 0.5° to every finger joint.
    float noise_mm = 0;
    float hand_scale = 1;
    bool has_head = true;
    std::uint32_t seed = 1;
};

/// A script for a head and two hands, which produces the frames of a simulated trace:
///
///     sim::Story story({.noise_mm = 1});
///     story.right.hold(0.5).shape(sim::fist(), 0.2).move_by({0, 0.1F, 0}, 0.5).meanwhile().lose(0.3);
///     story.left.at(story.right.now()).shape(sim::pinch(kRing), 0.15).hold(0.4);
class Story {
public:
    using Edit = std::function<void(trace::Frame&)>;

    explicit Story(const Setup& setup = {});

    HeadActor head;
    HandActor left;
    HandActor right;

    HandActor& hand(Side side) { return side == kLeft ? left : right; }

    /// Alters the frames in a time interval. This does not make the story longer.
    Story& edit(double from_s, double to_s, Edit change);
    Story& unfocus(double from_s, double to_s);
    Story& take_off(double from_s, double to_s);
    Story& recentre(double time_s, const Pose& new_origin);

    /// The time at which the last actor finishes.
    [[nodiscard]] double duration_s() const;

    /// Passes each frame to `take`. Every call gives the same frames. A story that is written as it goes on
    /// can continue from `first_frame`, with fresh noise.
    void play(const std::function<void(const trace::Frame&)>& take, std::size_t first_frame = 0) const;
    [[nodiscard]] std::vector<trace::Frame> frames() const;
    /// Writes the story as a trace that is marked as simulated.
    void write(std::ostream& out, trace::Header header = {}) const;

private:
    struct TimedEdit {
        double from_s;
        double to_s;  // Equal to from_s for an edit of one frame.
        Edit change;
    };

    Setup setup_;
    std::vector<TimedEdit> edits_;
};

}  // namespace barehand::sim
