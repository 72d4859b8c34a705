#pragma once

#include <functional>
#include <vector>

#include "core/filter/hand_filter.h"
#include "tools/simulator/story.h"

// Plays a simulated hand through the filter, and measures the result.
namespace barehand::filter_test {

struct Step {
    double time_s = 0;
    Joints truth;
    HandSample raw;
    MovingHand hand;
    Quality quality = Quality::kGood;
    bool blending = false;

    [[nodiscard]] const Vec3& position(JointId joint = kWrist) const {
        return hand.joints[joint].pose.position;
    }
    [[nodiscard]] float error_mm(JointId joint = kWrist) const {
        return to_mm((position(joint) - truth[joint].pose.position).norm());
    }
    [[nodiscard]] float raw_error_mm(JointId joint = kWrist) const {
        return to_mm((raw.joints[joint].pose.position - truth[joint].pose.position).norm());
    }
};

using Steps = std::vector<Step>;
using Measure = std::function<float(const Step&)>;

/// Filters the story's right hand, and returns every step.
Steps run(const sim::Story& story, const FilterParams& params = {});

/// From `from_s` up to but not including `to_s`. Throws if there are none, so no check passes on nothing.
Steps between(const Steps& steps, double from_s, double to_s = sim::kForever);

float mean(const Steps& steps, const Measure& measure);
float maximum(const Steps& steps, const Measure& measure);
float worst_error_mm(const Steps& steps, JointId joint = kWrist);
/// A joint's standard deviation about its mean position, divided by that of the raw samples.
float jitter_ratio(const Steps& steps, JointId joint = kWrist);
/// The wrist's longest move in one step.
float longest_step_mm(const Steps& steps);

bool all_tracked(const Steps& steps);
bool all_inactive(const Steps& steps);
bool all_coasting(const Steps& steps, Quality reason);

/// An edit that moves the whole hand.
sim::HandActor::Edit shift(const Vec3& offset);

}  // namespace barehand::filter_test
