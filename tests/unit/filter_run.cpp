#include "unit/filter_run.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <stdexcept>

namespace barehand::filter_test {
namespace {

float deviation_m(const Steps& steps, const std::function<Vec3(const Step&)>& position) {
    const Vec3 first = position(steps.front());
    Vec3 centre = Vec3::Zero();
    for (const Step& step : steps) {
        centre += (position(step) - first) / static_cast<float>(steps.size());
    }
    return std::sqrt(
        mean(steps, [&](const Step& step) { return (position(step) - first - centre).squaredNorm(); }));
}

}  // namespace

Steps run(const sim::Story& story, const FilterParams& params) {
    HandFilter filter;
    Steps steps;
    story.play([&](const trace::Frame& frame) {
        const double time_s = trace::to_seconds(frame.t);
        const HandSample& raw = frame.hands[kRight];
        const MovingHand& hand = filter.step(params, frame.t, raw, frame.head);
        steps.push_back({time_s, story.right.joints_at(time_s + 1e-8), raw, hand, filter.quality(),
                         filter.is_blending()});
    });
    return steps;
}

Steps between(const Steps& steps, double from_s, double to_s) {
    constexpr double kRoundingS = 1e-6;
    Steps some;
    std::copy_if(steps.begin(), steps.end(), std::back_inserter(some), [&](const Step& step) {
        return step.time_s + kRoundingS >= from_s && step.time_s + kRoundingS < to_s;
    });
    if (some.empty()) {
        throw std::out_of_range("no step falls in that time");
    }
    return some;
}

float mean(const Steps& steps, const Measure& measure) {
    float sum = 0;
    for (const Step& step : steps) {
        sum += measure(step);
    }
    return sum / static_cast<float>(steps.size());
}

float maximum(const Steps& steps, const Measure& measure) {
    float largest = measure(steps.front());
    for (const Step& step : steps) {
        const float value = measure(step);
        largest = std::isnan(value) ? value : std::max(largest, value);
    }
    return largest;
}

float worst_error_mm(const Steps& steps, JointId joint) {
    return maximum(steps, [&](const Step& step) { return step.error_mm(joint); });
}

float jitter_ratio(const Steps& steps, JointId joint) {
    return deviation_m(steps, [&](const Step& step) { return step.position(joint); }) /
           deviation_m(steps, [&](const Step& step) { return step.raw.joints[joint].pose.position; });
}

float longest_step_mm(const Steps& steps) {
    float longest_m = 0;
    for (std::size_t index = 1; index < steps.size(); ++index) {
        longest_m = std::max(longest_m, (steps[index].position() - steps[index - 1].position()).norm());
    }
    return to_mm(longest_m);
}

bool all_tracked(const Steps& steps) {
    return std::all_of(steps.begin(), steps.end(), [](const Step& step) {
        return step.hand.active && step.hand.tracked && step.quality == Quality::kGood;
    });
}

bool all_inactive(const Steps& steps) {
    return std::none_of(steps.begin(), steps.end(),
                        [](const Step& step) { return step.hand.active || step.hand.tracked; });
}

bool all_coasting(const Steps& steps, Quality reason) {
    return std::all_of(steps.begin(), steps.end(), [&](const Step& step) {
        return step.hand.active && !step.hand.tracked && step.quality == reason;
    });
}

sim::HandActor::Edit shift(const Vec3& offset) {
    return [offset](trace::Hand& hand) {
        for (Joint& joint : hand.joints) {
            joint.pose.position += offset;
        }
    };
}

}  // namespace barehand::filter_test
