#pragma once

#include <cstdint>
#include <functional>
#include <ostream>
#include <vector>

#include "tools/simulator/actor.h"

namespace barehand::sim {

/// The simulated tracker and its user. The defaults give exact samples.
struct Setup {
    double rate_hz = 90;
    double tracker_hz = 0;  // if set, a hand's sample repeats until the tracker has a new one
    double unevenness = 0;  // how late a frame may come, as a share of the period, below 1
    /// The deviation of the wrist on each axis. Each millimetre brings 0.3 degrees to the wrist and 0.5 to
    /// every finger joint.
    float noise_mm = 0;
    float hand_scale = 1;
    bool has_head = true;
    std::uint32_t seed = 1;
};

/// What a head and two hands do:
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

    /// Alters the frames in a span of time, which does not make the story longer.
    Story& edit(double from_s, double to_s, Edit change);
    Story& unfocus(double from_s, double to_s);
    Story& take_off(double from_s, double to_s);
    Story& recentre(double time_s, const Pose& new_origin);

    /// Until the last actor has finished.
    [[nodiscard]] double duration_s() const;

    /// Every call gives the same frames.
    void play(const std::function<void(const trace::Frame&)>& take) const;
    [[nodiscard]] std::vector<trace::Frame> frames() const;
    /// As a trace, labelled simulated.
    void write(std::ostream& out, trace::Header header = {}) const;

private:
    struct TimedEdit {
        double from_s;
        double to_s;  // equal to from_s for an edit of one frame
        Edit change;
    };

    Setup setup_;
    std::vector<TimedEdit> edits_;
};

}  // namespace barehand::sim
